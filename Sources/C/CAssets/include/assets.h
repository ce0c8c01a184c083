#pragma once

/// The text of a file of the folder `web`. One that is not there is empty.
const char *cp_asset_named(const char *name);
