/* Every limit on scripts and their values, with its reason. docs/limits.md lists them. */
#ifndef GW_SCRIPT_LIMITS_H
#define GW_SCRIPT_LIMITS_H

enum {
  GW_MIB = 1024 * 1024,

  /* Bytes of one script. Its syntax tree is about a hundred times as large. */
  GW_MAX_SOURCE = 256 * 1024,
  /* Brackets, blocks and prefix operators inside each other: the parser recurses on them. */
  GW_MAX_NESTING = 128,
  /* Levels of the syntax tree, to which each operator of a chain adds one: later passes recurse. */
  GW_MAX_HEIGHT = 512,
  /* Local variables in scope at once. They are found by a linear search. */
  GW_MAX_LOCALS = 250,
  /* Arguments of a call. An instruction holds the count in a byte. */
  GW_MAX_ARGUMENTS = 250,

  /* Instructions of one run, with bulk operations counted by size: some tens of milliseconds. */
  GW_MAX_WORK = 5000000,
  /* On a rationed machine: the work that makes a run costly, and the ration of all such runs. */
  GW_CHEAP_WORK = 10000,
  GW_COSTLY_RATION = 100000000,
  /* Calls in progress. Each is a call in C too. */
  GW_MAX_CALLS = 100,
  /* Locals and operands of all calls in progress. They are on the C stack. */
  GW_MAX_STACK = 2048,
  /* Bytes that one run may allocate; nothing is freed before it ends. */
  GW_MAX_ALLOCATION = 64 * GW_MIB,

  /* Arrays and maps inside each other: printing, hashing and saving recurse. */
  GW_MAX_DEPTH = 64,
  /* The weight of one value, and of all variables of an execution. Weight counts a shared part as
   * often as it occurs, because printing, hashing and saving meet it as often. */
  GW_MAX_WEIGHT = 4 * GW_MIB,
  GW_MAX_DATA_WEIGHT = 32 * GW_MIB,

  /* Steps that linking spends on exact facts. After that, facts name every slot. */
  GW_MAX_ANALYSIS = 20000000,
};
#endif
