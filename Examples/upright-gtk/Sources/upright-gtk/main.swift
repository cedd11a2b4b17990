// An example of the Upright library: a GTK 4 window that names the screen's orientation, and keeps the
// screen from turning to portrait-upside-down while it is shown.
//
//   swift run --package-path Examples/upright-gtk upright-gtk [--session]

import CGtk
import Upright

/// Runs an action each time that a widget emits a signal without arguments.
@MainActor
func connect(_ widget: UnsafeMutablePointer<GtkWidget>?, _ signal: String, _ action: @escaping () -> Void) {
    let handler: @convention(c) (gpointer?, gpointer?) -> Void = { _, action in
        action?.load(as: (() -> Void).self)()
    }
    let box = UnsafeMutablePointer<() -> Void>.allocate(capacity: 1)
    box.initialize(to: action)
    g_signal_connect_data(
        widget, signal, unsafeBitCast(handler, to: GCallback.self), box, nil, GConnectFlags(0))
}

gtk_init()

// GTK's loop runs the main thread, so it has to deliver the library's results.
g_unix_fd_add(
    try OrientationEvents.fileDescriptor, G_IO_IN,
    { _, _, _ in
        MainActor.assumeIsolated { OrientationEvents.deliverPending() }
        return 1
    }, nil)

let widget: UnsafeMutablePointer<GtkWidget>? = gtk_window_new()
let window: UnsafeMutablePointer<GtkWindow>? = UnsafeMutablePointer(OpaquePointer(widget))
let label: UnsafeMutablePointer<GtkWidget>? = gtk_label_new("Waiting for the sensor")
gtk_window_set_default_size(window, 360, 240)
gtk_window_set_child(window, label)

let source: OrientationSource = CommandLine.arguments.contains("--session") ? .sessionBus : .systemBus
let monitor: OrientationMonitor = OrientationMonitor(source: source)
let token: RotationToken = monitor.onInterfaceRotate(initial: true) { orientation in
    gtk_window_set_title(window, "Screen: \(orientation.rawValue)")
    gtk_label_set_text(OpaquePointer(label), monitor.error?.description ?? orientation.rawValue)
}

let scope: InterfaceOrientationScope = InterfaceOrientationCoordinator(source: source)
    .interfaceOrientations([.portrait, .landscape])
scope.isActive = false
connect(widget, "map") { scope.isActive = true }
connect(widget, "unmap") { scope.isActive = false }

let loop: OpaquePointer? = g_main_loop_new(nil, 0)
connect(widget, "destroy") { g_main_loop_quit(loop) }
gtk_window_present(window)
g_main_loop_run(loop)
