#include <string.h>

#include "graphwalker/random.h"
#include "graphwalker/table.h"
#include "graphwalker/text.h"
#include "support/test.h"

TEST(lists_keep_their_items_while_they_grow_side_by_side) {
  gw_indexes evens = {0}, odds = {0};
  for (uint32_t i = 0; i < 100000; i++) GW_PUSH(test_arena, i % 2 ? &odds : &evens, i);
  uint32_t wrong = 0;
  for (uint32_t i = 0; i < 50000; i++)
    wrong += evens.items[i] != 2 * i || odds.items[i] != 2 * i + 1;
  CHECK_NUMBER(wrong, 0);
}

TEST(pushing_to_a_borrowed_list_leaves_the_lender_alone) {
  uint32_t lender[] = {1, 2, 3};
  gw_indexes list = {lender, 2, 0};
  GW_PUSH(test_arena, &list, 9);
  CHECK_NUMBER(lender[2], 3);
  CHECK(list.count == 3 && list.items[1] == 2 && list.items[2] == 9);
}

TEST(a_table_numbers_texts_by_scope_in_order_of_arrival) {
  gw_table table = {.arena = test_arena};
  CHECK_NUMBER(gw_table_find(&table, 0, "n0"), GW_NONE);
  for (uint32_t i = 0; i < 2000; i++)
    CHECK_NUMBER(gw_table_add(&table, i % 2, gw_format(test_arena, "n%u", i / 2)), i);
  CHECK_NUMBER(gw_table_add(&table, 1, "n7"), 15);
  CHECK_NUMBER(gw_table_find(&table, 0, "n7"), 14);
  CHECK_NUMBER(gw_table_find(&table, 2, "n7"), GW_NONE);
}

TEST(a_long_message_is_cut_between_characters_and_keeps_its_cause) {
  gw_text name = {.arena = test_arena};
  for (int i = 0; i < 2000; i++) gw_text_add(&name, "é");
  gw_error err;
  CHECK(!gw_fail(&err, GW_INVALID_DATA, "%s", name.bytes));
  CHECK_NUMBER(strlen(err.message), 1022);
  gw_fail(&err, GW_INVALID_DATA, "the cause");
  gw_fail_at(&err, GW_INVALID_MODEL, "%s", name.bytes);
  CHECK_CONTAINS(err.message, "é: the cause");
  CHECK_TEXT(gw_code_name(err.code), "invalid_model");
}

TEST(packed_numbers_come_back_and_a_cut_input_is_damage) {
  gw_text out = {.arena = test_arena};
  gw_pack_number(&out, UINT64_MAX);
  gw_pack_bytes(&out, "abc", 3);
  size_t size;
  gw_reader whole = {(const unsigned char *)out.bytes, out.length, false}, cut = whole;
  CHECK(gw_unpack_number(&whole) == UINT64_MAX);
  CHECK(!memcmp(gw_unpack_bytes(&whole, &size), "abc", 3) && size == 3 && !whole.damaged);
  cut.size--;
  gw_unpack_number(&cut);
  gw_unpack_bytes(&cut, &size);
  CHECK(cut.damaged && size == 0);
}

TEST(a_seed_gives_the_published_splitmix64_sequence) {
  uint64_t state = 1234567;
  CHECK(gw_random_next(&state) == UINT64_C(6457827717110365317));
  CHECK(gw_random_next(&state) == UINT64_C(3203168211198807973));
}
