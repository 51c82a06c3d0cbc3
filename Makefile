# make           build/fallterm; needs only a C compiler and ncurses
# make deps ...  first install whatever the other goals need
# make run | test | lint | install | uninstall | dist | clean
# make test-sanitized | test-ssh | test-dist | fuzz | bench

VERSION := $(shell sed -n 's/.*FALLTERM_VERSION "\(.*\)"/\1/p' src/cli/version.h)

CFLAGS ?= -O2
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
PKG_CONFIG ?= pkg-config
BUILD ?= build

# In the order that `n` goes round; the first is the default.
SCENES = planks classic elastic spring orbit slingshot cradle pi galton gas pit

# Fused multiply-adds would make compilers disagree on a run. Pairing up a Vec2's two halves in a
# vector register stalls on every call that passed them apart, and costs gcc a fifth of the speed.
OUR_CFLAGS = -std=c11 -ffp-contract=off -fno-math-errno -fno-tree-slp-vectorize -Wall -Wextra
OUR_CPPFLAGS = -Isrc -I$(BUILD)/generated -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE

# Asked only when a recipe runs, which is after `deps`. Homebrew keeps its ncurses off the path.
package = $(shell PKG_CONFIG_PATH="$$PKG_CONFIG_PATH:/opt/homebrew/opt/ncurses/lib/pkgconfig:/usr/local/opt/ncurses/lib/pkgconfig" \
                  $(PKG_CONFIG) $(1) 2>/dev/null || echo $(2))
CURSES_CFLAGS = $(filter-out -D_XOPEN_SOURCE%,$(call package,--cflags ncursesw,))
CURSES_LIBS = $(call package,--libs ncursesw,-lncursesw)

PROGRAM = $(BUILD)/fallterm
SOURCES := $(sort $(wildcard src/*/*.c))
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o)
BUILTINS = $(BUILD)/generated/builtin.inc
AFTER_DEPS = $(filter deps,$(MAKECMDGOALS))
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@

.PHONY: all deps run install uninstall dist clean
.DELETE_ON_ERROR:

all: $(PROGRAM)

deps:
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' sh src/packaging/deps.sh $(filter-out deps,$(MAKECMDGOALS))

run: $(PROGRAM)
	@$(PROGRAM)

$(PROGRAM): $(OBJECTS)
	$(LINK) $(OBJECTS) $(CURSES_LIBS) -lm $(LDLIBS)

$(BUILD)/%.o: %.c Makefile | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(CC) $(OUR_CPPFLAGS) $(LOCAL_FLAGS) $(CPPFLAGS) $(OUR_CFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/src/term/%.o: LOCAL_FLAGS = $(CURSES_CFLAGS)
$(BUILD)/src/scene/builtin.o: $(BUILTINS)

# As arrays of bytes, since C promises string literals only up to 4095 characters.
$(BUILTINS): $(SCENES:%=src/scene/builtin/%.scene) Makefile
	@mkdir -p $(@D)
	@for name in $(SCENES); do \
	    echo "{\"$$name\", (const char[]){"; \
	    od -An -v -tu1 src/scene/builtin/$$name.scene | sed 's/[0-9][0-9]*/&,/g'; \
	    echo "0}},"; \
	done > $@

# Runs a function of (mode, source, destination) for each installed file.
define for_installed
	$(call $(1),755,$(PROGRAM),$(BINDIR)/fallterm)
	$(call $(1),644,man/fallterm.6,$(MANDIR)/man6/fallterm.6)
	$(call $(1),644,man/fallterm-scene.5,$(MANDIR)/man5/fallterm-scene.5)
	$(call $(1),644,man/fallterm-physics.7,$(MANDIR)/man7/fallterm-physics.7)
	$(call $(1),644,src/packaging/fallterm.bash,$(DATADIR)/bash-completion/completions/fallterm)
	$(call $(1),644,src/packaging/fallterm.zsh,$(DATADIR)/zsh/site-functions/_fallterm)
	$(call $(1),644,src/packaging/fallterm.fish,$(DATADIR)/fish/vendor_completions.d/fallterm.fish)
endef
put_file = mkdir -p "$$(dirname "$(DESTDIR)$(3)")" && install -m $(1) $(2) "$(DESTDIR)$(3)"
remove_file = rm -f "$(DESTDIR)$(3)"

install: $(PROGRAM)
	$(call for_installed,put_file)

uninstall:
	$(call for_installed,remove_file)

RELEASE = fallterm-$(VERSION)
dist:
	rm -rf $(BUILD)/$(RELEASE)
	mkdir -p $(BUILD)/$(RELEASE)
	cp -R Makefile README.md LICENSE src tests man .clang-format .clang-tidy $(BUILD)/$(RELEASE)
	cd $(BUILD) && tar -czf $(RELEASE).tar.gz $(RELEASE)
	rm -rf $(BUILD)/$(RELEASE)

clean:
	rm -rf $(BUILD)

include tests/rules.mk
-include $(wildcard $(BUILD)/*/*/*.d)
