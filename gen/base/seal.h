/* A seal lets a file show, with no other record, that it is plygate's unedited output. It is the
 * text "plygate-seal 1 OWNER DIGEST", in a last comment or in a last member of a JSON object. The
 * digest is a SHA-256 of the file's name and of all of its content but the digest itself. */
#pragma once

#include <glib.h>

#define SEAL_MARK "plygate-seal 1 "

enum { DIGEST_DIGITS = 64 };

/* The SHA-256 of `text` with each CRLF read as LF, because git may convert line endings. */
char *digest_of_text(const GString *text);

/* Seals `text` if the format that `name` implies has a place for a seal. */
void seal_add(GString *text, const char *name, const char *owner);

/* The owner that the seal names. NULL if there is no seal, or the file was edited or renamed. */
char *seal_owner(const GString *text, const char *name);
