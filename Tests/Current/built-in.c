// Preloaded into a headless compositor, so that it takes its virtual output for a tablet's panel.

// mutter
int meta_monitor_is_builtin(void *monitor) { return 1; }
int clutter_seat_get_touch_mode(void *seat) { return 1; }

// KWin::BackendOutput::isInternal()
int _ZNK4KWin13BackendOutput10isInternalEv(void *output) { return 1; }
