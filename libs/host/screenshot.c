#include "host/screenshot.h"

#include "formats/picture.h"

static char *numbered_name(files *fs)
{
    for (unsigned number = 0;; number++) {
        char *name = mem_printf("quench%04u.png", number);
        if (!files_exists(fs, name))
            return name;
        free(name);
    }
}

static char *file_name(files *fs, const char *name)
{
    if (!*name)
        return numbered_name(fs);
    const char *extension = strrchr(name, '.');
    return mem_printf("%s%s", name, extension && strcasecmp(extension, ".png") == 0 ? "" : ".png");
}

void screenshot_save(files *fs, logger *log, const char *name, const q_image *image)
{
    char *file = file_name(fs, name);
    writer png = {0};
    q_error error;
    if (picture_write_png(&png, image, &error) && files_write(fs, file, writer_bytes(&png), &error))
        log_info(log, "Wrote %s/%s", files_user_folder(fs), file);
    else
        log_warning(log, "no screenshot: %s", error.text);
    array_free(&png);
    free(file);
}
