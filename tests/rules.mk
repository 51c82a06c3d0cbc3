# Tests, lint, fuzzing and the benchmark. The Makefile includes this.

objects_of = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(1)))

# All but curses and the main loop, so that unit tests cannot touch a terminal.
CORE = $(filter-out $(addprefix %/,main.o animate.o terminal.o display.o curses_writer.o terminfo.o),$(OBJECTS))
SUPPORT = $(call objects_of,tests/support/*.c)
# Those on a terminal come first, as they mostly wait and the others can run meanwhile.
TESTS = $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/e2e/*.c)) $(sort $(wildcard tests/unit/*.c)))
SSH_TEST = $(BUILD)/tests/ssh/test_ssh
BENCH = $(BUILD)/tests/bench/bench

TEST_CFLAGS = -Itests $(call package,--cflags cmocka vterm libsixel zlib,)
TEST_LIBS = $(call package,--libs cmocka vterm libsixel zlib,-lcmocka -lvterm -lsixel -lz) $(LIBS)
WITH_PROGRAM = FALLTERM="$(abspath $(PROGRAM))"
SANITIZE = -O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

.PHONY: check test test-sanitized test-ssh test-dist test-cross bench fuzz lint

$(BUILD)/tests/%.o: LOCAL_FLAGS = $(TEST_CFLAGS)

$(TESTS) $(SSH_TEST): %: %.o $(SUPPORT) $(CORE)
	$(LINK) $^ $(TEST_LIBS)

check: test

test: $(PROGRAM) $(TESTS)
	@$(WITH_PROGRAM) sh tests/run.sh $(TESTS)

test-sanitized: | $(AFTER_DEPS)
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' ASSERTIONS=1 test

test-ssh: $(PROGRAM) $(SSH_TEST)
	@$(WITH_PROGRAM) sh tests/ssh/with-keys.sh sh tests/run.sh $(SSH_TEST)

test-dist: dist | $(AFTER_DEPS)
	@sh tests/dist.sh $(TARBALL)

# Compiles the physics, which has all the code that depends on the processor, for two others.
test-cross: | $(AFTER_DEPS)
	@for machine in i686 aarch64; do \
	    $(MAKE) --no-print-directory BUILD=$(BUILD)/$$machine CC=$$machine-linux-gnu-gcc CFLAGS='-O1 -Werror' \
	        $(patsubst %.c,$(BUILD)/$$machine/%.o,$(filter src/physics/%,$(SOURCES))) || exit 1; \
	done

$(BENCH): $(call objects_of,tests/bench/*.c) $(SUPPORT) $(CORE)
	$(LINK) $^ -lchipmunk $(TEST_LIBS)

# PART is race, scaling, footprint or memory; all of them by default.
bench: $(PROGRAM) $(BENCH)
	@$(WITH_PROGRAM) $(BENCH) $(PART)

FUZZ_SECONDS ?= 600
FUZZ_SEED ?= 1
FUZZER = $(BUILD)/fuzz/parser
FUZZED = tests/fuzz/parser.c $(filter src/base/% src/physics/% src/scene/%,$(SOURCES))

$(FUZZER): $(FUZZED) $(HEADERS) $(BUILTINS) | $(AFTER_DEPS)
	@mkdir -p $(@D)/corpus
	$(call brief,CC,$@) clang $(OUR_CPPFLAGS) $(OUR_CFLAGS) $(SANITIZE) -fsanitize=fuzzer \
	    -o $@ $(FUZZED) $(LIBS)

fuzz: $(FUZZER)
	$(call brief,FUZZ,$(FUZZ_SECONDS) s) \
	$(FUZZER) -seed=$(FUZZ_SEED) -max_total_time=$(FUZZ_SECONDS) -max_len=1024 -timeout=60 \
	    -verbosity=0 -print_final_stats=1 -dict=tests/fuzz/scene.dict -artifact_prefix=$(BUILD)/fuzz/ \
	    $(BUILD)/fuzz/corpus src/scene/builtin 2> $(BUILD)/fuzz/log || { cat $(BUILD)/fuzz/log; exit 1; }
	@grep stat:: $(BUILD)/fuzz/log

ALL_C = $(SOURCES) $(sort $(wildcard tests/*/*.c))
STRICT = -Werror -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
         -Wcast-qual -Wwrite-strings -Wformat=2 -Wundef -Wvla
# The analyzer spends its whole budget on each function that inlines vector code. This is that of
# its shallow mode, a third of the default.
ANALYZER = -Xclang -analyzer-config -Xclang max-nodes=75000
TIDIED = $(ALL_C:%=tidy/%)

.PHONY: $(TIDIED)
$(TIDIED): tidy/%: $(BUILTINS) | $(AFTER_DEPS)
	$(call brief,TIDY,$*) clang-tidy --quiet $* -- \
	    -std=c11 $(ANALYZER) $(OUR_CPPFLAGS) $(CURSES_CFLAGS) $(TEST_CFLAGS) 2>/dev/null

lint: $(TIDIED)
	$(QUIET)clang-format --dry-run --Werror $(ALL_C) $(HEADERS) $(wildcard tests/*/*.h)
	@$(MAKE) --no-print-directory -s BUILD=$(BUILD)/strict CFLAGS='-O2 $(STRICT)' all
	$(QUIET)cppcheck --quiet --std=c11 --error-exitcode=1 --enable=warning,style,performance,portability \
	    --inline-suppr -D__GNUC__ $(OUR_CPPFLAGS) src
	$(QUIET)sh tests/layers.sh
	$(QUIET)cd man && mandoc -Tlint *.[567]
