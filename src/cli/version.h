/* The release's number. The Makefile reads it from here too. */
#ifndef CLI_VERSION_H
#define CLI_VERSION_H

#define FALLTERM_VERSION "1.2.0"

#endif
