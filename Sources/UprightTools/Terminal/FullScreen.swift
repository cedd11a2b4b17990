import UprightLinux

/// The whole terminal, from `open` to `close`. Ctrl-Z gives it back for the while.
final class FullScreen {
    /// The alternate screen, with no cursor and no wrapping, so that a narrow window only cuts lines off.
    private static let opening: String = "\u{1B}[?1049h\u{1B}[?25l\u{1B}[?7l"
    private static let closing: String = "\u{1B}[?7h\u{1B}[?25h\u{1B}[?1049l"

    private var isOpen: Bool = false
    private var mode: Terminal.Mode?
    private var lines: [String] = []

    /// The caller must handle `UnixSignal.endings`, or they would leave the terminal as this sets it.
    init(on daemon: DaemonConnection) throws(CommandError) {
        try daemon.watch([.windowChanged, .suspend, .resume]) { [weak self] signal in
            guard let self else { return }
            if signal == .suspend {
                let wasOpen = isOpen
                close()
                Terminal.suspend()
                if wasOpen { open() }
            }
            draw()
        }
    }

    func open() {
        isOpen = true
        mode = Terminal.takeKeys()
        try? StandardStream.output.write(Self.opening)
    }

    func close() {
        guard isOpen else { return }
        isOpen = false
        try? StandardStream.output.write(Self.closing)
        mode?.restore()
    }

    func show(_ newLines: [String]) {
        guard newLines != lines else { return }
        lines = newLines
        draw()
    }

    private func draw() {
        guard isOpen else { return }
        let rows = (0..<(Terminal.rows ?? 24)).map { row in
            "\u{1B}[\(row + 1)H\u{1B}[K" + (lines.dropFirst(row).first ?? "")
        }
        try? StandardStream.output.write(rows.joined())
    }
}

extension EventLoop {
    /// Hands over each byte of standard input, and then nil at its end.
    func watchKeys(_ handler: @escaping (Unicode.Scalar?) -> Void) -> Watch {
        weak var running: Watch?
        let keys = watch(Terminal.input) { _ in
            let key = Terminal.readKey()
            if key == nil { running?.cancel() }
            handler(key)
        }
        running = keys
        return keys
    }
}
