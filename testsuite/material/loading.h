/* Material libraries from text. Each lasts until the next is loaded, or the case ends. */
#ifndef TESTSUITE_MATERIAL_LOADING_H
#define TESTSUITE_MATERIAL_LOADING_H

#include "renderer/material/script/library.h"
#include "testsuite/support/test.h"

const mtr_library *load_sources(const mtr_source *sources, size_t count);
/* As the file t.mtr. */
const mtr_library *load_bytes(const void *text, size_t size);
const mtr_library *load_text(const char *text);
/* The material `m` of a text that must have no errors. */
const mtr_material *load_m(const char *text);
/* The messages of the last library, a line each. */
const char *loaded_messages(void);

/* Registers of which the inputs may be set, and are 0 after each load. */
float *test_registers(void);
/* Evaluates the program with those inputs. */
float value_of(const mtr_program *program, mtr_register which);

#endif
