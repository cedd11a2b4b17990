import CGtk

/// A GTK window with one drawing area, and Swift closures in place of GTK's callbacks.
@MainActor
final class GameWindow {
    var onDraw: (_ cairo: OpaquePointer?, _ area: SIMD2<Double>) -> Void = { _, _ in }
    var onFrame: (_ seconds: Double) -> Void = { _ in }
    var onKey: (_ key: Int32, _ isDown: Bool) -> Void = { _, _ in }

    /// A window that was hidden gets no frames. The game then goes on where it was.
    private static let longestFrame: Double = 0.1

    private let window: UnsafeMutablePointer<GtkWindow>? = cast(gtk_window_new())
    private let area: UnsafeMutablePointer<GtkWidget>? = gtk_drawing_area_new()
    private var lastFrameTime: Double = 0

    func setTitle(_ title: String) { gtk_window_set_title(window, title) }

    /// Shows the window, and returns when it has been closed.
    func run() {
        let data = Unmanaged.passUnretained(self).toOpaque()
        gtk_drawing_area_set_draw_func(
            cast(area),
            { _, cairo, width, height, data in
                GameWindow.at(data).onDraw(cairo, SIMD2(Double(width), Double(height)))
            }, data, nil)
        gtk_widget_add_tick_callback(
            area,
            { _, clock, data in
                GameWindow.at(data).showFrame(at: Double(gdk_frame_clock_get_frame_time(clock)) / 1e6)
                return 1
            }, data, nil)
        listenToKeys(data)
        gtk_window_set_default_size(window, 850, 490)
        gtk_window_set_child(window, area)
        gtk_window_present(window)
        while g_list_model_get_n_items(gtk_window_get_toplevels()) > 0 { g_main_context_iteration(nil, 1) }
    }

    private func showFrame(at time: Double) {
        onFrame(min(time - lastFrameTime, Self.longestFrame))
        lastFrameTime = time
        gtk_widget_queue_draw(area)
    }

    private func listenToKeys(_ data: gpointer) {
        typealias Handler = @convention(c) (gpointer?, Int32, UInt32, UInt32, gpointer?) -> gboolean
        let handlers: [String: Handler] = [
            "key-pressed": { _, key, _, _, data in
                GameWindow.at(data).onKey(key, true)
                return 0
            },
            "key-released": { _, key, _, _, data in
                GameWindow.at(data).onKey(key, false)
                return 0
            },
        ]
        let keys = gtk_event_controller_key_new()
        for (signal, handler) in handlers {
            let callback = unsafeBitCast(handler, to: GCallback.self)
            g_signal_connect_data(gpointer(keys), signal, callback, data, nil, GConnectFlags(0))
        }
        gtk_widget_add_controller(cast(window), keys)
    }

    private static func at(_ data: gpointer?) -> GameWindow { unsafeBitCast(data, to: GameWindow.self) }
}

/// Stands in for GTK's casts between classes, which are macros that Swift does not import.
private func cast<From, To>(_ object: UnsafeMutablePointer<From>?) -> UnsafeMutablePointer<To>? {
    UnsafeMutablePointer(OpaquePointer(object))
}
