/* Finds in VHDL source the declarations that a test bench has to repeat: an entity's generics and
 * ports, and the shapes of their types. GHDL has already accepted the text. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A generic, a port or a record's field. Lists of them are GPtrArrays that own their items. */
typedef struct {
    char *name;
    char *subtype; /* as it is written, such as "unsigned(N - 1 downto 0)" */
    char *initial; /* ":= VALUE", or "" */
    bool input;
} VhdlObject;

typedef struct {
    char *name;
    char *context; /* its library and use clauses */
    GPtrArray *generics, *ports;
} VhdlEntity;

typedef enum {
    VHDL_UNSUPPORTED,
    VHDL_BIT, /* std_ulogic, bit or boolean */
    VHDL_INTEGER,
    VHDL_ENUMERATION,
    VHDL_ARRAY, /* of one dimension */
    VHDL_RECORD,
} VhdlKind;

typedef struct {
    VhdlKind kind;
    char *element;     /* an array's subtype of elements */
    GPtrArray *fields; /* of a record */
} VhdlType;

/* The `text` that the functions below take. */
char *vhdl_strip_comments(const char *source);

/* NULL if there is none of that name. */
VhdlEntity *vhdl_find_entity(const char *text, const char *name);
void vhdl_entity_free(VhdlEntity *entity);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VhdlEntity, vhdl_entity_free)

/* The name of a function with logic that is called with one argument, as a whole formal or, with
 * `actuals`, as a whole actual; or NULL. It looks at the port maps of the instances that begin on
 * the first line of `statement`, which may have comments. */
char *vhdl_find_conversion(const char *text, const char *statement, bool actuals);

VhdlType vhdl_find_type(const char *text, const char *subtype);
void vhdl_type_clear(VhdlType *type);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(VhdlType, vhdl_type_clear)
