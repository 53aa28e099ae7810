// For a page with the theme's checkbox and no board. A board binds the checkboxes itself.

import { bindPreferences } from "../base/preferences.js";

bindPreferences();
