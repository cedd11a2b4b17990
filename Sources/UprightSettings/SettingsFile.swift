import UprightLinux
import UprightText

/// The configuration file, read.
package struct SettingsFile: Sendable {
    /// The file as a whole could not be read.
    package struct Unreadable: Error, CustomStringConvertible {
        package let description: String
        package let isMissing: Bool
    }

    package static let systemPath: String = "/etc/upright/upright.conf"
    /// A program in PREFIX/bin has its own under a private prefix, if `make install` has put one there.
    package static let defaultPath: String = {
        let folders = Files.ancestors(of: Files.linkTarget(of: "/proc/self/exe") ?? "").dropFirst()
        guard let prefix = folders.dropFirst().first, !["/usr", "/usr/local"].contains(prefix),
            ["bin", "sbin"].contains(Files.lastComponent(of: folders.first ?? "")),
            Files.exists(prefix + systemPath)
        else { return systemPath }
        return prefix + systemPath
    }()
    package static let sizeLimit: Int64 = 65536
    private static let lineLimit: Int = 4096

    package let settings: Settings
    /// One message for each faulty line, with the file's name and the line's number.
    package let problems: [String]
    /// The keys that the file gives a value, as "Section.Key".
    let givenKeys: Set<String>

    /// Reads the file. Only the one at the default path may be missing.
    ///
    /// - Parameter running: What a key with a bad value keeps.
    package init(path: String = defaultPath, running: Settings = Settings()) throws(Unreadable) {
        let calibration = HingeCalibrationFile(beside: path)
        var problems = calibration.problems
        var parser = SettingsParser(running: running, initial: calibration.settings)
        var lineNumber = 0
        do {
            var reader = try LineReader(path: path, fileLimit: Self.sizeLimit, lineLimit: Self.lineLimit)
            defer { lineNumber = reader.lineNumber }
            while let (number, line) = try Self.nextLine(from: &reader) {
                if let problem = parser.take(line) {
                    problems.append("\(path.printable):\(number): \(problem)")
                }
            }
        } catch {
            let isMissing = error == .unreadable(.notFound)
            guard isMissing, path == Self.defaultPath else {
                let place = path.printable + (lineNumber > 0 ? ":\(lineNumber)" : "")
                throw Unreadable(description: "\(place): \(error)", isMissing: isMissing)
            }
        }
        let excess = problems.count - SettingsParser.faultLimit
        let remark = excess > 0 ? ["\(path.printable): \(excess) more lines are faulty."] : []
        self.problems = problems.prefix(SettingsParser.faultLimit) + remark
        var outcome = parser.outcome
        // Half a calibration could take a laptop for a tablet, and switch its keyboard off.
        if parser.hasHingeFault || !calibration.problems.isEmpty { outcome[.hinge].choice = .off }
        outcome.isHingeChecked = calibration.isInForce(under: outcome)
        settings = outcome
        givenKeys = parser.givenKeys
    }

    /// Whether it is a pipe, a terminal or the like, which could keep its reader waiting for ever.
    package static func couldBlock(_ path: String) -> Bool {
        Files.exists(path) && !Files.isRegular(path) && Files.resolved(path) != "/dev/null"
    }

    /// As in systemd's files, a backslash joins a line to the next, unless it ends a comment.
    private static func nextLine(from reader: inout LineReader) throws(LineReader.Failure) -> (Int, String)? {
        guard var part = try reader.next()?.streamSafe else { return nil }
        let number = reader.lineNumber
        var joined = ""
        while part.hasSuffix("\\"), !Line.hasComment(part), let next = try reader.next()?.streamSafe {
            joined += part.dropLast() + " "
            part = next
            guard joined.utf8.count <= lineLimit else { throw .lineTooLong(limit: lineLimit) }
        }
        return (number, joined + part)
    }
}
