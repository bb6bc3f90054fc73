/* Every tool, as a call that can be timed again and again on a server that holds a draft. */
#ifndef BENCH_OPERATIONS_H
#define BENCH_OPERATIONS_H
#include "server.h"

/* A call is `tool members`, with ' for ". Calls are parted by line breaks, and may name:
 *   $D  the standing draft     $d  the latest draft       $M  the model, as JSON
 *   $V  a vertex of it         $e  the latest execution   $G  the model, as GraphML
 *   $E  an edge of it          $N  a new number           $S  the seed
 *   $L  its last vertex's name */
typedef struct {
  const char *label;
  enum { OURS_ALONE, COMPARED, TARGETED } standing; /* TARGETED must be twice as fast. */
  const char *timed;
  const char *before, *after; /* Around each timed call. */
  const char *first, *last;   /* Around them all. */
} operation;

extern const operation operations[];
extern const uint32_t operation_count;

/* The server's latest draft must be the document's first model. */
cost operation_cost(server *s, const operation *op, gw_document *document);
#endif
