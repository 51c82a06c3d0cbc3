CFLAGS ?= -O2
BUILD = build
PKG_CONFIG ?= pkg-config
SCENES = planks classic elastic spring orbit slingshot cradle pi galton gas pit
PROJECT_CPPFLAGS = -Isrc -I$(BUILD)/gen -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE
PROJECT_CFLAGS = -std=c11 -ffp-contract=off -fno-math-errno -Wall -Wextra
SOURCES := $(wildcard src/*/*.c)
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
$(BUILD)/fallterm: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lncursesw -ltinfo -lm
$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(PROJECT_CPPFLAGS) $(PROJECT_CFLAGS) $(CFLAGS) -g -MMD -MP -c -o $@ $<
$(BUILD)/src/scene/builtin.o: $(BUILD)/gen/builtin.inc
$(BUILD)/gen/builtin.inc: $(SCENES:%=src/scene/builtin/%.scene)
	@mkdir -p $(@D)
	for name in $(SCENES); do echo "{\"$$name\", (const char[]){"; od -An -v -tu1 src/scene/builtin/$$name.scene | sed 's/[0-9][0-9]*/&,/g'; echo "0}},"; done > $@
-include $(OBJECTS:.o=.d)
