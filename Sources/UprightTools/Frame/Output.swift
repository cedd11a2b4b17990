import Synchronization
import UprightLinux

/// Standard output and error, as every command uses them.
enum Output {
    /// The ANSI codes.
    enum Style: Int {
        case bold = 1
        case dim = 2
        case red = 31
        case green = 32
        case yellow = 33
    }

    static let usesColour: Bool =
        StandardStream.output.isTerminal && (Process.environment("NO_COLOR") ?? "").isEmpty
        && Process.environment("TERM") != "dumb"

    private static let needsReader: Atomic<Bool> = Atomic(true)
    private static let notesWait: Atomic<Bool> = Atomic(true)
    private static let isLogFailing: Atomic<Bool> = Atomic(false)

    /// From now on a closed pipe only loses the lines. For a command whose exit status is yet to come.
    static func carryOnWithoutReader() {
        needsReader.store(false, ordering: .relaxed)
    }

    /// From now on a note that would have to wait for its reader is lost. For a command that works unattended.
    static func neverWaitForReader() {
        notesWait.store(false, ordering: .relaxed)
    }

    /// Writes a line at once. If the reader has gone, as `head` does, the program ends quietly.
    static func line(_ text: String = "") {
        do {
            try StandardStream.output.write(text + "\n")
        } catch .brokenPipe {
            if needsReader.load(ordering: .relaxed) { Process.exit(0) }
        } catch {
            note("Cannot write the output: \(error).")
            Process.exit(1)
        }
    }

    /// Writes a line that the command's work does not depend on. A run of failures is noted once.
    static func log(_ text: String) {
        guard StandardStream.output.hasRoom else { return noteLogFailure("nothing is reading it") }
        do {
            try StandardStream.output.write(text + "\n")
            isLogFailing.store(false, ordering: .relaxed)
        } catch {
            if error == .brokenPipe { Process.exit(0) }
            noteLogFailure(error.description)
        }
    }

    private static func noteLogFailure(_ cause: String) {
        if !isLogFailing.exchange(true, ordering: .relaxed) { note("Cannot write the log: \(cause).") }
    }

    /// Tells the user something that is no part of the result.
    static func note(_ text: String) {
        guard notesWait.load(ordering: .relaxed) || StandardStream.error.hasRoom else { return }
        let isPlainLine = !text.contains("\n") && StandardStream.error.isTerminal
        StandardStream.error.print(
            isPlainLine && text.count > 79 ? text.wrapped(to: 79).joined(separator: "\n") : text)
    }

    /// Writes a row of a two-column table.
    static func row(_ label: String, _ text: String, indent: Int = 0) {
        let margin = 16
        let head = (String(repeating: " ", count: indent) + label).padded(to: margin - 1) + " "
        line(head + fitted(text, margin: head.count, cutsWords: true))
    }

    /// Text that starts at a column, wrapped for a terminal. A pipe gets whole lines, for grep.
    static func fitted(_ text: String, margin: Int, cutsWords: Bool = false) -> String {
        guard StandardStream.output.isTerminal else { return text }
        let lines = text.wrapped(to: 79 - margin)
        return (cutsWords ? lines.flatMap { $0.cut(to: 79 - margin) } : lines)
            .joined(separator: "\n".padded(to: margin + 1))
    }
}

extension String {
    /// The text in a style, if standard output takes colour.
    func styled(_ style: Output.Style) -> String {
        Output.usesColour ? "\u{1B}[\(style.rawValue)m\(self)\u{1B}[0m" : self
    }

    func padded(to width: Int) -> String {
        self + String(repeating: " ", count: Swift.max(0, width - count))
    }

    /// Pieces of at most `width` characters. A path is cut after a slash.
    fileprivate func cut(to width: Int) -> [String] {
        var (pieces, rest) = ([String](), self[...])
        while rest.dropFirst(width).first != nil {
            let piece = rest.prefix(width)
            let end = piece.dropFirst().lastIndex(of: "/").map(piece.index(after:)) ?? piece.endIndex
            pieces.append(String(rest[..<end]))
            rest = rest[end...]
        }
        return pieces + [String(rest)]
    }

    /// Lines of at most `width` characters, broken at spaces. A longer word stays whole, and so does a
    /// command in single quotes, so that it can be copied.
    func wrapped(to width: Int) -> [String] {
        unbreakableParts.reduce(into: []) { lines, word in
            if let last = lines.last, last.count + 1 + word.count <= width {
                lines[lines.count - 1] += " " + word
            } else {
                lines.append(word)
            }
        }
    }

    /// The words, where a passage in single quotes counts as one.
    private var unbreakableParts: [String] {
        var words = split(separator: " ")[...]
        var parts: [String] = []
        while let first = words.first {
            let opensQuote = first.hasPrefix("'") && !first.dropFirst().contains("'")
            let closing = opensQuote ? words.dropFirst().firstIndex { $0.contains("'") } : nil
            let last = closing ?? words.startIndex
            parts.append(words[...last].joined(separator: " "))
            words = words[(last + 1)...]
        }
        return parts
    }
}
