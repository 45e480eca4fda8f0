/* cmocka, with the headers that it needs included first. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Defines a test that keeps no cmocka state. */
#define TEST(name) static void name(void **state __attribute__((unused)))
