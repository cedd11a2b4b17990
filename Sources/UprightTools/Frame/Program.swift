import UprightLinux
import UprightText

/// Another program that a command relies on.
enum Program {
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
        guard let status = result.status else { throw .failed("\(name) hung, and was killed.") }
        guard status != 0 else { return result.output }
        let said = result.errors + " " + result.output
        let words = said.split(whereSeparator: \.isWhitespace).joined(separator: " ").prefix(300)
        throw .failed(
            "\(name) failed with status \(status)\(words.isEmpty ? "" : " (\(words.printable))").")
    }
}
