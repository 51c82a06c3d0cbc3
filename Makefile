# make           build/fallterm; needs only GNU make, a C compiler and ncurses
# make deps ...  first install whatever the other goals need
# make run | test (or check) | lint | install | uninstall | dist | clean
# make test-sanitized | test-ssh | test-dist | test-cross | fuzz | bench
#
# V=1 shows the commands. ASSERTIONS=1 keeps assert() on; give it a BUILD folder of its own.

VERSION := $(shell sed -n 's/.*FALLTERM_VERSION "\(.*\)"/\1/p' src/cli/version.h)

CFLAGS ?= -O2
PKG_CONFIG ?= pkg-config
BUILD ?= build

# Each may be given in capitals or, as GNU packages have it, in lower case.
PREFIX ?= /usr/local
prefix = $(PREFIX)
BINDIR ?= $(prefix)/bin
bindir = $(BINDIR)
DATADIR ?= $(prefix)/share
datadir = $(DATADIR)
MANDIR ?= $(datadir)/man
mandir = $(MANDIR)

# In the order that `n` goes round; the first is the default. Each NAME is a file
# src/scene/builtin/NAME.scene, or else a function compose_NAME.
SCENES = planks marbles classic elastic spring orbit slingshot cradle pendulum chaos bridge cloth \
         eight race pi galton gas blank pit puzzle \
         projectile incline atwood loop collide resonance beats wave kepler piston brownian jelly

# Fused multiply-adds would make compilers disagree on a run. Pairing up a Vec2's two halves in a
# vector register stalls on every call that passed them apart, and costs gcc a fifth of the speed.
OUR_CFLAGS = -std=c11 -ffp-contract=off -fno-math-errno -fno-tree-slp-vectorize -Wall -Wextra $(FLOATS)
# On 32-bit x86 the default is the x87, whose extra precision would give other runs.
FLOATS := $(if $(filter i%86,$(firstword $(subst -, ,$(shell $(CC) -dumpmachine))))$(filter -m32,$(CC) $(CFLAGS)),-msse2 -mfpmath=sse)
OUR_CPPFLAGS = -Isrc -I$(BUILD)/generated $(FEATURES)
NDEBUG = $(if $(filter 1,$(ASSERTIONS)),,-DNDEBUG)

# Under -std=c11 most systems declare POSIX only on request. The BSDs declare everything unless a
# standard is requested, and then hide SIGWINCH; there only ncurses needs asking, for its wide calls.
SYSTEM := $(shell uname -s)
ifeq ($(filter %BSD DragonFly,$(SYSTEM)),)
FEATURES = -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE
else
FEATURES = -DNCURSES_WIDECHAR=1
endif

# $(call brief,VERB,FILE) before a command shows those two words in its place, or under -s nothing.
# $(QUIET) hides a command that is not worth a line. V=1 turns both off.
ifneq ($(V),1)
QUIET = @
SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
brief = @$(if $(SILENT),,printf '  %-7s %s\n' $(1) "$(2)";)
endif

# Asked only when a recipe runs, which is after `deps`. Homebrew keeps its ncurses off the path.
package = $(shell PKG_CONFIG_PATH="$$PKG_CONFIG_PATH:/opt/homebrew/opt/ncurses/lib/pkgconfig:/usr/local/opt/ncurses/lib/pkgconfig" \
                  $(PKG_CONFIG) $(1) 2>/dev/null || echo $(2))
CURSES_CFLAGS = $(filter-out -D_XOPEN_SOURCE%,$(call package,--cflags ncursesw,))
# The ncurses that comes with macOS has the wide calls, but no w in its name.
CURSES_LIBS = $(call package,--libs ncursesw,$(if $(filter Darwin,$(SYSTEM)),-lncurses,-lncursesw))
LIBS = -lm $(if $(filter Darwin,$(SYSTEM)),-liconv) $(LDLIBS)

PROGRAM = $(BUILD)/fallterm
SOURCES := $(sort $(wildcard src/*/*.c src/*/*/*.c))
HEADERS := $(sort $(wildcard src/*/*.h src/*/*/*.h))
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o)
BUILTINS = $(BUILD)/generated/builtin.inc
AFTER_DEPS = $(filter deps,$(MAKECMDGOALS))
COMPILE = $(call brief,CC,$<) $(CC) $(OUR_CPPFLAGS) $(NDEBUG) $(LOCAL_FLAGS) $(CPPFLAGS) \
          $(OUR_CFLAGS) $(CFLAGS)
LINK = $(call brief,LINK,$@) $(CC) $(CFLAGS) $(LDFLAGS) -o $@

.PHONY: all deps run install uninstall dist clean
.DELETE_ON_ERROR:

all: $(PROGRAM)

deps:
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' sh src/packaging/deps.sh $(filter-out deps,$(MAKECMDGOALS))

run: $(PROGRAM)
	@$(PROGRAM)

$(PROGRAM): $(OBJECTS)
	$(LINK) $(OBJECTS) $(CURSES_LIBS) $(LIBS)

$(BUILD)/%.o: %.c Makefile | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/src/term/%.o: LOCAL_FLAGS = $(CURSES_CFLAGS)
$(BUILD)/src/scene/builtin.o: $(BUILTINS)

# As arrays of bytes, since C promises string literals only up to 4095 characters.
$(BUILTINS): $(wildcard src/scene/builtin/*.scene) Makefile
	@mkdir -p $(@D)
	$(call brief,GEN,$@) for name in $(SCENES); do \
	    file=src/scene/builtin/$$name.scene; \
	    [ -f $$file ] || { echo "{\"$$name\", NULL, compose_$$name},"; continue; }; \
	    echo "{\"$$name\", (const char[]){"; \
	    od -An -v -tu1 $$file | sed 's/[0-9][0-9]*/&,/g'; \
	    echo "0}, NULL},"; \
	done > $@

# Runs a function of (mode, source, destination) for each installed file.
define for_installed
	$(call $(1),755,$(PROGRAM),$(bindir)/fallterm)
	$(call $(1),644,man/fallterm.6,$(mandir)/man6/fallterm.6)
	$(call $(1),644,man/fallterm-scene.5,$(mandir)/man5/fallterm-scene.5)
	$(call $(1),644,man/fallterm-physics.7,$(mandir)/man7/fallterm-physics.7)
	$(call $(1),644,man/fallterm-lessons.7,$(mandir)/man7/fallterm-lessons.7)
	$(call $(1),644,src/packaging/fallterm.bash,$(datadir)/bash-completion/completions/fallterm)
	$(call $(1),644,src/packaging/fallterm.zsh,$(datadir)/zsh/site-functions/_fallterm)
	$(call $(1),644,src/packaging/fallterm.fish,$(datadir)/fish/vendor_completions.d/fallterm.fish)
endef
# Not `install -d`, which would also change the mode of a folder that is already there.
put_file = $(call brief,INSTALL,$(DESTDIR)$(3)) umask 022 && \
           mkdir -p "$$(dirname "$(DESTDIR)$(3)")" && install -m $(1) $(2) "$(DESTDIR)$(3)"
remove_file = $(call brief,REMOVE,$(DESTDIR)$(3)) rm -f "$(DESTDIR)$(3)"

install: $(PROGRAM)
	$(call for_installed,put_file)

uninstall:
	$(call for_installed,remove_file)

TARBALL = $(BUILD)/fallterm-$(VERSION).tar.gz
dist:
	$(call brief,PACK,$(TARBALL)) sh src/packaging/tarball.sh $(TARBALL) \
	    Makefile README.md LICENSE src tests man .clang-format .clang-tidy

clean:
	$(call brief,REMOVE,$(BUILD)) rm -rf $(BUILD)

include tests/rules.mk
-include $(wildcard $(BUILD)/src/*/*.d $(BUILD)/src/*/*/*.d $(BUILD)/tests/*/*.d)
