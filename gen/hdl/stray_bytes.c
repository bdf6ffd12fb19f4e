#include "base/error.h"
#include "hdl/lines.h"
#include "hdl/source_text.h"

typedef struct {
    const GPtrArray *folders;
    GHashTable *seen; /* the included files, by their real paths */
} Scan;

static bool check_text(const Scan *scan, const char *path, const char *text, size_t length,
                       GError **error);

/* A file that is not found is left for Yosys to name. */
static bool check_included(const Scan *scan, const char *name, GError **error) {
    for (guint f = 0; f < scan->folders->len; f++) {
        const char *folder = g_path_is_absolute(name) ? "/" : scan->folders->pdata[f];
        g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
        char *real = realpath(path, NULL);
        gsize length = 0;
        if (real && g_hash_table_add(scan->seen, real) &&
            g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
            g_file_get_contents(path, &text, &length, NULL) &&
            !check_text(scan, path, text, length, error))
            return false;
    }
    return true;
}

/* The end of the comment, string or escaped name that starts here; else the next byte. */
static const char *skip(const char *at) {
    if (at[0] == '/' && at[1] == '/')
        return at + strcspn(at, "\n");
    if (at[0] == '/' && at[1] == '*') {
        for (at += 2; *at && !(at[0] == '*' && at[1] == '/');)
            at++;
        return *at ? at + 2 : at;
    }
    if (*at == '\\')
        return at + strcspn(at, " \t\r\n");
    if (*at != '"')
        return at + 1;
    for (at++; *at && *at != '"' && *at != '\n'; at++)
        at += at[0] == '\\' && at[1];
    return at + (*at == '"');
}

static bool check_text(const Scan *scan, const char *path, const char *text, size_t length,
                       GError **error) {
    static const char include[] = "`include";
    const char *at = text;
    for (; at < text + length && *at && !(*at & 0x80); at = skip(at)) {
        if (*at != '`' || strncmp(at, include, strlen(include)) != 0)
            continue;
        const char *quote = at + strlen(include) + strspn(at + strlen(include), " \t");
        g_autofree char *name =
            *quote == '"' ? g_strndup(quote + 1, strcspn(quote + 1, "\"\n")) : NULL;
        if (name && !check_included(scan, name, error))
            return false;
    }
    if (at == text + length)
        return true;
    return fail_input(
        error,
        "%s:%u: the byte 0x%02x is not valid in Verilog, and Yosys would stop reading there; "
        "save the file as ASCII, or as UTF-8 without a byte-order mark",
        path, line_number(text, at - text), (unsigned char)*at);
}

bool stray_bytes_check(const char *path, const char *text, size_t length, const GPtrArray *folders,
                       GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    return check_text(&(Scan){folders, seen}, path, text, length, error);
}
