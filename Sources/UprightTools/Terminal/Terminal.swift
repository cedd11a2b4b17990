import Glibc
import UprightLinux

/// The terminal on standard input and output.
enum Terminal {
    /// How the terminal treated typing before `takeKeys`.
    struct Mode {
        fileprivate var settings: termios

        func restore() {
            var settings = settings
            tcsetattr(STDIN_FILENO, TCSAFLUSH, &settings)
        }
    }

    static let input: Int32 = STDIN_FILENO

    static var hasKeyboard: Bool { isatty(input) == 1 }

    /// Whether standard output can place the cursor.
    static var canDraw: Bool {
        StandardStream.output.isTerminal && Process.environment("TERM") != "dumb"
    }

    /// The height of the window, or nil if the terminal does not say.
    static var rows: Int? {
        var size = winsize()
        return ioctl(STDOUT_FILENO, UInt(TIOCGWINSZ), &size) == 0 && size.ws_row > 0 ? Int(size.ws_row) : nil
    }

    /// Has each key delivered at once and without echo. Ctrl-C and its like still send their signals.
    static func takeKeys() -> Mode? {
        var settings = termios()
        guard tcgetattr(input, &settings) == 0 else { return nil }
        let before = Mode(settings: settings)
        settings.c_lflag &= ~tcflag_t(ECHO | ICANON)
        withUnsafeMutableBytes(of: &settings.c_cc) { $0[Int(VMIN)] = 1 }
        tcsetattr(input, TCSANOW, &settings)
        return before
    }

    /// Drops what has been typed and not yet read. What a pipe holds is meant, and stays.
    static func discardKeys() {
        tcflush(input, TCIFLUSH)
    }

    /// One byte of standard input, or nil at its end.
    static func readKey() -> Unicode.Scalar? {
        var byte: UInt8 = 0
        return (try? systemCall { read(input, &byte, 1) }) == 1 ? Unicode.Scalar(byte) : nil
    }

    /// Stops this process as Ctrl-Z would have, and returns when it is continued.
    static func suspend() {
        raise(SIGSTOP)
    }
}
