/* What a save asks of its folder. The C library's fsync is replaced, to watch it and to fail it. */
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "scene/file/file.h"
#include "support/files.h"

enum { NOBODY = 65534 };

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's name is reserved */
int fsync(int descriptor)
{
    struct stat synced;
    struct stat folder;
    require(fstat(descriptor, &synced) == 0 && stat("d", &folder) == 0, "cannot stat");
    if (!S_ISDIR(synced.st_mode))
        return 0;
    assert_true(synced.st_ino == folder.st_ino);
    assert_file_is("d/a.scene", "new");
    errno = mock_type(int);
    return errno ? -1 : 0;
}

TEST(the_folder_is_synced_after_the_rename)
{
    Error error;
    assert_true(mkdir("d", 0700) == 0 && symlink("d/a.scene", "link") == 0);
    will_return(fsync, 0);
    assert_true(file_save("link", slice_of("new"), &error));
    will_return(fsync, EINVAL);
    assert_true(file_save("d/a.scene", slice_of("new"), &error));
    will_return(fsync, EIO);
    assert_false(file_save("d/a.scene", slice_of("new"), &error));
    assert_contains(error.cause, "the disk may not keep it");
}

/* Permissions do not bind root, so root tries it as someone else. */
static Error failed_save(const char *path)
{
    const bool root = geteuid() == 0;
    if (root && seteuid(NOBODY) != 0)
        skip();
    Error error = {0};
    const bool saved = file_save(path, slice_of("new"), &error);
    require(!root || seteuid(0) == 0, "cannot become root again");
    assert_false(saved);
    return error;
}

TEST(a_folder_that_cannot_be_written_is_named)
{
    assert_int_equal(shell("mkdir d shut && echo old > d/a.scene && chmod 666 d/a.scene && "
                           "chmod 555 d . && chmod 0 shut")
                         .status,
                     0);
    const Error errors[] = {failed_save("d/a.scene"), failed_save("shut/a.scene"),
                            failed_save("none/a.scene"), failed_save("a.scene")};
    assert_int_equal(shell("chmod 700 . d shut").status, 0);
    assert_contains(errors[0].cause, "Permission denied for the folder d/");
    assert_contains(errors[1].cause, "Permission denied for the folder shut/");
    assert_contains(errors[2].cause, "for the folder none/");
    assert_contains(errors[3].cause, "Permission denied for the current folder");
    assert_file_is("d/a.scene", "old\n");
}

TEST(every_name_of_a_file_gets_what_is_saved)
{
    Error error;
    write_file("a.scene", "older and longer");
    assert_true(mkdir("d", 0700) == 0 && link("a.scene", "d/a.scene") == 0);
    will_return(fsync, 0);
    assert_true(file_save("d/a.scene", slice_of("new"), &error));
    assert_file_is("a.scene", "new");
    assert_string_equal(shell("ls -A d").output, "a.scene\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(the_folder_is_synced_after_the_rename),
        scratch_test(a_folder_that_cannot_be_written_is_named),
        scratch_test(every_name_of_a_file_gets_what_is_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
