/* The one folder in which a client may name files.
 *
 * A path is opened a name at a time from the folder's descriptor, following no link and no "..",
 * so nothing that changes meanwhile can lead it outside. It is relative to the folder, or starts
 * with the folder's own. With no `service->root`, every call fails and says why. */
#ifndef GW_SERVICE_ROOT_H
#define GW_SERVICE_ROOT_H
#include "graphwalker/model.h"
#include "graphwalker/text.h"
#include "service/service.h"

typedef struct gw_root gw_root;

gw_root *gw_root_open(const char *path, gw_error *err);
void gw_root_close(gw_root *root); /* Accepts NULL. */

/* As gw_model_file_read. */
gw_document *gw_root_read_model(const gw_service *service, const char *path, gw_error *err);

typedef struct {
  const char *path;
  bool overwrite;
} gw_destination;

/* As gw_output_write_in. */
bool gw_root_write(const gw_service *service, gw_destination to, const gw_text *text,
                   gw_error *err);
/* In the format that the name tells. */
bool gw_root_write_model(const gw_service *service, gw_destination to, const gw_document *document,
                         gw_error *err);
#endif
