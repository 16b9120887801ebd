/* The one file of this folder that is part of the driver. */
#include "cli/door.h"

#include "base/pool.h"
#include "base/settings.h"

DriverSettings smalti_settings(void)
{
    return (DriverSettings){backend_names[settings()->backend], settings()->obstacle, pool_width()};
}
