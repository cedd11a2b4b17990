import UprightLinux
import UprightText

/// Another program that a command relies on.
enum Program {
    fileprivate static let hung: String = "hung, and was killed."
    fileprivate static let unanswered: String = "got no answer from the desktop."
    /// What swaymsg and hyprctl say when they give up on a busy desktop, after 3 and 5 seconds.
    private static let ownTimeouts: [String] = [
        "Unable to receive IPC response", "didn't respond in time",
    ]

    /// Runs it to its end and returns its standard output. A failure is told in the program's own words.
    ///
    /// - Parameter timeout: Seconds after which it is killed.
    @discardableResult
    static func run(_ command: [String], timeout: Double = 10) throws(CommandError) -> String {
        let name = command.first ?? ""
        let result: (status: Int32?, output: String, errors: String)
        do {
            result = try ChildProcess.run(command, timeout: timeout)
        } catch {
            throw .failed("cannot run \(name): \(error).\(error == .notFound ? " Is it installed?" : "")")
        }
        guard let status = result.status else { throw .failed("\(name) \(hung)") }
        guard status != 0 else { return result.output }
        let said = result.errors + " " + result.output
        if ownTimeouts.contains(where: { said.firstRange(of: $0) != nil }) {
            throw .failed("\(name) \(unanswered)")
        }
        let words = said.split(whereSeparator: \.isWhitespace).joined(separator: " ").prefix(300)
        throw .failed(
            "\(name) failed with status \(status)\(words.isEmpty ? "" : " (\(words.printable))").")
    }
}

extension CommandError {
    /// Whether a program got no answer in time, and so may well work the next time.
    var isTimeout: Bool { [Program.hung, Program.unanswered].contains(where: description.hasSuffix) }
}
