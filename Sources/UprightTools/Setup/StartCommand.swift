import UprightLinux
import UprightText

/// The command line that starts `autorotate`. Each of its words needs no quoting in any desktop's language.
struct StartCommand {
    static let program: String = Files.resolved("/proc/self/exe")

    let words: [String]

    /// - Parameter options: Words for which `isPlain` holds.
    init(options: [String]) {
        // A desktop's PATH often lacks what a shell's start-up files add.
        let isOnEveryPath = ["/usr/bin/uprightctl", "/usr/local/bin/uprightctl"].contains(Self.program)
        words =
            [isOnEveryPath || !Self.isPlain(Self.program) ? "uprightctl" : Self.program, "autorotate"]
            + options
    }

    var line: String { words.joined(separator: " ") }

    /// Throws if `words` cannot name this program so that a desktop finds it.
    static func checkProgram() throws(SetupError) {
        guard !isPlain(program), Files.resolved("/usr/local/bin/uprightctl") != program else { return }
        throw SetupError(
            "this program's path \(program.quoted) has characters that are not safe in it. "
                + "Link the program into /usr/local/bin first")
    }

    static func isPlain(_ word: String) -> Bool {
        word.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-_./+".contains($0)) }
    }
}
