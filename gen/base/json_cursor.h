/* A streaming JSON reader. Jansson builds a tree first, which for a million small objects takes
 * several times the time and memory of all the other work. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* The first failure sticks: after it every call gives false or NULL, and so loops end. */
typedef struct {
    const char *path, *text, *end;
    const char *at;  /* the next value. A caller may keep this, and come back to it. */
    GString *string; /* the latest that was read */
    GError *error;
} JsonCursor;

JsonCursor json_cursor_new(const char *path, const char *text, size_t length);
void json_cursor_clear(JsonCursor *cursor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JsonCursor, json_cursor_clear)

/* Bad input at `at`. The message starts with the path, line and column. Gives false. */
bool cursor_fail(JsonCursor *cursor, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Hands over the failure, if there was one; true if not. */
bool cursor_succeeded(JsonCursor *cursor, GError **error);

/* Each `what` below names the value in a message. These two step through a list or an object:
 *     for (bool more = cursor_enter(c, '[', "moves"); more; more = cursor_more(c, ']')) */
bool cursor_enter(JsonCursor *cursor, char bracket, const char *what);
bool cursor_more(JsonCursor *cursor, char bracket);

/* The text lasts until the next string or key is read. */
const char *cursor_string(JsonCursor *cursor, const char *what);
const char *cursor_key(JsonCursor *cursor);

/* A whole number, from 0 to INT64_MAX. */
bool cursor_count(JsonCursor *cursor, const char *what, int64_t *count);

/* Steps over `word`, if that comes next. */
bool cursor_take(JsonCursor *cursor, const char *word);

/* Steps over any value, and checks its syntax. */
bool cursor_skip(JsonCursor *cursor);

/* Steps over an object, and notes where the value of each of `keys` is, or NULL. The keys end in
 * NULL and match in any letter case. Any other key fails, and so does a repeated one. */
bool cursor_members(JsonCursor *cursor, const char *what, const char *const *keys,
                    const char **value);

/* Goes to the value of a key of this object, and no further. False if there is none. */
bool cursor_find(JsonCursor *cursor, const char *key);

/* Fails unless the text ends here. */
bool cursor_finish(JsonCursor *cursor);
