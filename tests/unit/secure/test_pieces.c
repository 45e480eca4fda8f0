#include <string.h>

#include "protocol/secure/pieces.h"
#include "tests/test.h"

static uint8_t event[MAX_SERVER_MESSAGE + 1];

/* Returns what the last piece, or the first that is refused, came to. */
static PiecesResult cut_and_gather(Pieces *pieces, size_t size, Slice *message)
{
    Bytes piece = {0};
    PiecesResult result = PIECES_WAITING;
    for (Slice rest = {event, size}; result == PIECES_WAITING;) {
        pieces_cut(&rest, &piece);
        assert_in_range(piece.count, 3, 65519);
        *message = (Slice){piece.items, piece.count};
        result = pieces_gather(pieces, message);
    }
    ARRAY_FREE(piece);
    return result;
}

static PiecesResult gather(Pieces *pieces, const char *text)
{
    return pieces_gather(pieces, &(Slice){(const uint8_t *)text, strlen(text)});
}

TEST(an_event_of_any_size_up_to_the_limit_comes_out_as_it_went_in)
{
    for (size_t i = 0; i < sizeof event; i++)
        event[i] = (uint8_t)(i % 251);
    const size_t sizes[] = {65520, 131033, 131034, 131035, MAX_SERVER_MESSAGE, 70000};
    Pieces pieces = {0};
    Slice message;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_int_equal(cut_and_gather(&pieces, sizes[i], &message), PIECES_WHOLE);
        assert_int_equal(message.size, sizes[i]);
        assert_memory_equal(message.bytes, event, sizes[i]);
    }
    assert_int_equal(cut_and_gather(&pieces, sizeof event, &message), PIECES_MALFORMED);
    pieces_free(&pieces);
}

TEST(a_damaged_piece_or_an_event_between_pieces_is_refused)
{
    Pieces pieces = {0};
    assert_int_equal(gather(&pieces, "\x80"), PIECES_WHOLE);
    assert_int_equal(gather(&pieces, "\xc1"), PIECES_MALFORMED);
    assert_int_equal(gather(&pieces, "\xc1\x01"), PIECES_MALFORMED);
    assert_int_equal(gather(&pieces, "\xc1\x02\x80"), PIECES_MALFORMED);
    assert_int_equal(gather(&pieces, "\xc1\x01\x80"), PIECES_WAITING);
    assert_int_equal(gather(&pieces, "\x80"), PIECES_MALFORMED);
    pieces_free(&pieces);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_event_of_any_size_up_to_the_limit_comes_out_as_it_went_in),
        cmocka_unit_test(a_damaged_piece_or_an_event_between_pieces_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
