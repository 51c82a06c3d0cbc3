/* --help, --list and --version. */
#ifndef CLI_USAGE_H
#define CLI_USAGE_H

#include "cli/output.h"

ExitCode usage_help(void);
ExitCode usage_list(void);
ExitCode usage_version(void);

#endif
