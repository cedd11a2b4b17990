import UprightLinux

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

    static func isPlain(_ word: String) -> Bool {
        word.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-_./+".contains($0)) }
    }
}
