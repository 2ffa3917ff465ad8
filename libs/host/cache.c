#include "host/cache.h"

#include <sys/stat.h>
#include <xxhash.h>

#include "host/files.h"
#include "host/storage.h"

enum { MAX_BLOB_SIZE = 1 << 30 };

/* A file is the checksum, then the blob. */
static XXH64_canonical_t checksum(q_bytes blob)
{
    XXH64_canonical_t sum;
    XXH64_canonicalFromHash(&sum, XXH3_64bits(blob.data, blob.size));
    return sum;
}

static char *path_of(const char *key)
{
    char *home = storage_cache_home();
    char *path = home && files_is_plain_name(key) ? mem_printf("%s/quench/%s", home, key) : NULL;
    free(home);
    return path;
}

static void read_file(const char *path, writer *out)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return;
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && status.st_size <= MAX_BLOB_SIZE) {
        array_reserve(out, (size_t)status.st_size);
        out->count = fread(out->items, 1, (size_t)status.st_size, file);
    }
    fclose(file);
}

q_bytes cache_load(cache *blobs, const char *key)
{
    blobs->file.count = 0;
    char *path = path_of(key);
    if (path)
        read_file(path, &blobs->file);
    free(path);

    reader in = reader_of(writer_bytes(&blobs->file));
    const uint8_t *stored = read_bytes(&in, sizeof(XXH64_canonical_t));
    if (!stored)
        return (q_bytes){0};
    const q_bytes blob = {in.data + in.at, reader_left(&in)};
    const XXH64_canonical_t sum = checksum(blob);
    return memcmp(stored, sum.digest, sizeof sum.digest) == 0 ? blob : (q_bytes){0};
}

bool cache_store(const char *key, q_bytes blob, q_error *error)
{
    char *path = path_of(key);
    if (!path)
        return error_set(error, "there is no place to cache \"%s\"", key);
    const XXH64_canonical_t sum = checksum(blob);
    writer out = {0};
    write_bytes(&out, sum.digest, sizeof sum.digest);
    write_bytes(&out, blob.data, blob.size);
    const bool stored = storage_write(path, writer_bytes(&out), false, error);
    array_free(&out);
    free(path);
    return stored;
}

void cache_release(cache *blobs)
{
    array_free(&blobs->file);
}
