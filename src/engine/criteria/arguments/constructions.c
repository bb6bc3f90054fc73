#include "engine/criteria/arguments/constructions.h"

#include <string.h>

#include "graphwalker/random.h"
#include "graphwalker/task.h"

typedef struct {
  gw_arena *arena;
  uint32_t symbols, columns;
} shape;

static gw_rows new_rows(shape s, uint32_t count) {
  return (gw_rows){GW_NEW(s.arena, uint32_t, (size_t)count * s.columns), count};
}

/* Two symbols: a row of zeros, and below it columns that are distinct sets of just over half the
 * other rows. No array is smaller (Kleitman and Spencer, 1973; Katona, 1973). */
static gw_rows from_subsets(shape s) {
  for (uint32_t count = 4;; count++) {
    gw_rows rows = new_rows(s, count);
    uint32_t column = 0;
    for (uint32_t set = 0; set < UINT32_C(1) << (count - 1) && column < s.columns; set++) {
      if ((uint32_t)__builtin_popcount(set) != (count + 1) / 2) continue;
      for (uint32_t row = 0; row < count; row++)
        rows.cells[row * s.columns + column] = set >> row & 1;
      column++;
    }
    if (column == s.columns) return rows;
  }
}

/* A finite field. An element is a polynomial, whose coefficients are its digits in base `prime`. */
typedef struct {
  uint32_t order, prime;
  uint32_t *power, *logarithm; /* Of a generator. */
} field;

static uint32_t add(const field *f, uint32_t a, uint32_t b) {
  uint32_t sum = 0;
  for (uint32_t place = 1; place < f->order; place *= f->prime)
    sum += (a / place + b / place) % f->prime * place;
  return sum;
}

static uint32_t multiply(const field *f, uint32_t a, uint32_t b) {
  if (a < 2 || b < 2) return a * b;
  return f->power[(f->logarithm[a] + f->logarithm[b]) % (f->order - 1)];
}

/* Whether x generates the field if its highest power equals `reduction`. */
static bool fill_powers(field *f, uint32_t reduction) {
  uint32_t element = 1;
  for (uint32_t exponent = 0; exponent < f->order - 1; exponent++) {
    if (exponent && element <= 1) return false;
    f->power[exponent] = element;
    f->logarithm[element] = exponent;
    uint32_t overflow = element * f->prime / f->order;
    for (element = element * f->prime % f->order; overflow--;) element = add(f, element, reduction);
  }
  return element == 1;
}

static uint32_t prime_of_power(uint32_t number) {
  uint32_t prime = 2;
  while (number % prime) prime++;
  while (number % prime == 0) number /= prime;
  return number == 1 ? prime : 0;
}

/* Three columns never multiply by more than 1, so the integers modulo any number will do. */
static field field_for(shape s) {
  if (s.columns <= 3) return (field){.order = s.symbols, .prime = s.symbols};
  field f = {.order = s.symbols};
  while (!(f.prime = prime_of_power(f.order))) f.order++;
  f.power = GW_NEW(s.arena, uint32_t, f.order);
  f.logarithm = GW_NEW(s.arena, uint32_t, f.order);
  for (uint32_t reduction = 1; !fill_powers(&f, reduction);) reduction++;
  return f;
}

/* The lines over a field of q elements give q + 1 columns in q * q rows (Bush, 1952). Each further
 * block of the sloping lines gives q times as many columns (Stevens and Mendelsohn, 1999). */
static gw_rows from_lines(shape s, uint32_t below) {
  field f = field_for(s);
  uint32_t q = f.order, blocks = 1;
  for (uint64_t columns = q + 1; columns < s.columns; columns *= q) blocks++;
  if (q + (uint64_t)blocks * q * (q - 1) >= below) return (gw_rows){0};
  gw_rows rows = new_rows(s, q + blocks * q * (q - 1));
  uint32_t *cell = rows.cells;
  for (uint32_t block = 0, place = 1; block < blocks; place *= block++ ? q : q + 1)
    for (uint32_t line = block ? q : 0; line < q * q; line++)
      for (uint32_t column = 0; column < s.columns; column++) {
        uint32_t slope = line / q, x = block ? column / place % q : (column + q) % (q + 1);
        *cell++ = x == q ? slope : add(&f, multiply(&f, slope, x), line % q);
      }
  return rows;
}

/* A starter is one row from which a group makes the array: it rotates the columns, and cycles all
 * symbols but a few fixed ones (Meagher and Stevens, 2005; Lobb and others, 2012). It must have a
 * pair of each orbit, and local search finds one that does. */
typedef struct {
  uint32_t length, cycled, fixed; /* Symbols from `cycled` on are fixed. */
  uint32_t *row;
  uint32_t *counts; /* By distance and orbit. */
  uint32_t missing;
} starter;

enum {
  MOST_FIXED = 3,                 /* With more, too few cells are left for the other orbits. */
  MOST_STARTERS = 6,              /* Each length and number of fixed symbols is one. */
  STARTER_WORK = 8 * 1000 * 1000, /* In cells, for each. */
  WORSENING_ODDS = 40,            /* Against keeping a change, for each orbit that it loses. */
};

static uint32_t orbit_count(const starter *t) { return t->cycled + 2 * t->fixed; }

static void count_pair(starter *t, uint32_t from, uint32_t distance, uint32_t change) {
  uint32_t a = t->row[from], b = t->row[(from + distance) % t->length];
  if (a >= t->cycled && b >= t->cycled) return;
  uint32_t orbit = a >= t->cycled   ? a
                   : b >= t->cycled ? b + t->fixed
                                    : (t->cycled + b - a) % t->cycled;
  uint32_t *count = &t->counts[(distance - 1) * orbit_count(t) + orbit];
  t->missing -= !*count;
  *count += change;
  t->missing += !*count;
}

static void count_cell(starter *t, uint32_t at, uint32_t change) {
  for (uint32_t distance = 1; distance <= t->length / 2; distance++) {
    count_pair(t, at, distance, change);
    count_pair(t, (at + t->length - distance) % t->length, distance, change);
  }
}

static void set_cell(starter *t, uint32_t at, uint32_t symbol) {
  count_cell(t, at, UINT32_MAX);
  t->row[at] = symbol;
  count_cell(t, at, 1);
}

static bool find_starter(gw_arena *arena, starter *t) {
  t->missing = t->length / 2 * orbit_count(t);
  t->counts = GW_NEW(arena, uint32_t, t->missing);
  t->row = GW_NEW(arena, uint32_t, t->length);
  for (uint32_t i = 0; i < t->length; i++)
    for (uint32_t distance = 1; distance <= t->length / 2; distance++)
      count_pair(t, i, distance, 1);
  uint64_t random = 0;
  for (uint32_t work = 0; t->missing && work < STARTER_WORK; work += 4 * t->length) {
    uint32_t at = gw_random_below(&random, t->length), old = t->row[at], missing = t->missing;
    set_cell(t, at, gw_random_below(&random, t->cycled + t->fixed));
    while (missing < t->missing && !gw_random_below(&random, WORSENING_ODDS)) missing++;
    if (missing < t->missing) set_cell(t, at, old);
    gw_task_work(2 * (uint64_t)t->length);
  }
  return !t->missing;
}

/* `rest` has the pairs of fixed symbols. */
static gw_rows develop(shape s, const starter *t, gw_rows rest) {
  gw_rows rows = new_rows(s, t->length * t->cycled + rest.count);
  uint32_t *cell = rows.cells;
  for (uint32_t row = 0; row < t->length * t->cycled; row++)
    for (uint32_t column = 0; column < s.columns; column++) {
      uint32_t symbol = t->row[(column + row / t->cycled) % t->length];
      *cell++ = symbol < t->cycled ? (symbol + row) % t->cycled : symbol;
    }
  for (size_t i = 0; i < (size_t)rest.count * s.columns; i++) *cell++ = t->cycled + rest.cells[i];
  return rows;
}

static gw_rows without_search(shape s, uint32_t below) {
  if (s.symbols > 2) return from_lines(s, below);
  gw_rows rows = s.symbols == 2 ? from_subsets(s) : new_rows(s, 1);
  return rows.count < below ? rows : (gw_rows){0};
}

/* From the easiest to find, and as long as each is smaller than the last. */
static gw_rows from_starters(shape s, uint32_t below) {
  gw_rows best = {0};
  uint32_t tries = 0;
  for (uint32_t fixed = 1; fixed <= MOST_FIXED && fixed + 2 <= s.symbols; fixed++) {
    gw_rows rest = without_search((shape){s.arena, fixed, s.columns}, GW_NONE);
    /* Several fixed symbols each take two cells, and each such cell two pairs of each distance. */
    uint32_t cycled = s.symbols - fixed, least = cycled + (fixed > 1 ? 4 * fixed : 2);
    for (uint32_t length = s.columns > least ? s.columns : least;
         length * cycled + rest.count < below && tries < MOST_STARTERS * fixed / MOST_FIXED;
         length++, tries++) {
      starter t = {.length = length, .cycled = cycled, .fixed = fixed};
      if (!find_starter(s.arena, &t)) continue;
      best = develop(s, &t, rest);
      below = best.count;
    }
  }
  return best;
}

gw_rows gw_construct_array(gw_arena *arena, uint32_t symbols, uint32_t columns, uint32_t below) {
  shape s = {arena, symbols, columns};
  gw_rows direct = without_search(s, below);
  gw_rows searched = from_starters(s, direct.count ? direct.count : below);
  return searched.count ? searched : direct;
}
