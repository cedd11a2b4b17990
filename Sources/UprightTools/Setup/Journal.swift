import FoundationEssentials
import UprightLinux
import UprightText

/// What `setup` has added to which file, so that `--undo` can take just that out again.
struct Journal {
    private struct Entry: Codable {
        var path: String
        var text: String
        /// What the text took the place of.
        var replaced: String
        var isAtEnd: Bool
        /// What the file started as, if there was none.
        var seed: Data?
        /// Those that were made for it, the innermost first.
        var folders: [String]
    }

    private let file: ConfigurationFile
    private var entries: [Entry] = []

    init(in session: DesktopSession) throws(CommandError) {
        file = ConfigurationFile(
            path: session.folder("XDG_STATE_HOME", or: ".local/state") + "/upright/setup.json",
            mayLeaveHardLinks: true)
        guard file.exists else { return }
        do {
            entries = try JSONDecoder().decode([Entry].self, from: Data(file.read().bytes))
        } catch {
            throw .failed(
                "cannot read the record of earlier changes in \(file.path.printable). Move it away.")
        }
    }

    var isEmpty: Bool { entries.isEmpty }

    /// Makes an addition to the file as it is now. The record comes first, so that no change is without one.
    mutating func add(_ addition: Addition) throws(SetupError) {
        let text = try addition.file.read()
        guard let insertion = try addition.locate(text) else { return }
        let entry = Entry(
            path: addition.file.path, text: insertion.text,
            replaced: String(decoding: text.bytes[insertion.range], as: UTF8.self),
            isAtEnd: insertion.range.lowerBound == text.bytes.count,
            seed: addition.file.exists ? nil : Data(text.bytes), folders: addition.file.missingFolders)
        var bytes = text.bytes
        bytes.replaceSubrange(insertion.range, with: insertion.text.utf8)
        try write(bytes, to: addition.file, recording: entries + [entry])
    }

    /// Whether the file starts `autorotate` with a line that is still as `setup` wrote it.
    func ownsStart(in file: ConfigurationFile) -> Bool { ownStart(in: file) != nil }

    /// Changes that line to the addition's.
    mutating func replaceStart(with addition: Addition) throws(SetupError) {
        guard let (index, old) = ownStart(in: addition.file),
            let new = addition.lines.first(where: Self.isStart)
        else { throw SetupError("it has just been edited") }
        var text = EditedText(try addition.file.read().bytes)
        var added = EditedText(Array(entries[index].text.utf8))
        guard text.replace(old, with: new), added.replace(old, with: new) else {
            throw SetupError("it has just been edited")
        }
        var changed = entries
        changed[index].text = String(decoding: added.bytes, as: UTF8.self)
        try write(text.bytes, to: addition.file, recording: changed)
    }

    private func ownStart(in file: ConfigurationFile) -> (index: Int, line: String)? {
        guard let bytes = try? file.read().bytes else { return nil }
        var text = EditedText(bytes)
        for (index, entry) in entries.enumerated().reversed() where entry.path == file.path {
            let lines = ConfigurationText(bytes: Array(entry.text.utf8)).statements()
            if let line = lines.first(where: Self.isStart), text.replace(line, with: line) {
                return (index, line)
            }
        }
        return nil
    }

    /// For the lines that `setup` writes.
    private static func isStart(_ line: String) -> Bool {
        line.holds("uprightctl") && line.holds("autorotate")
    }

    private mutating func write(_ bytes: [UInt8], to file: ConfigurationFile, recording new: [Entry])
        throws(SetupError)
    {
        let before = entries
        try save(new)
        do {
            try file.write(bytes)
        } catch {
            try? save(before)
            throw error
        }
    }

    /// Takes out every addition, the newest first, and says so. Returns whether no file was in the way.
    mutating func undo() throws(CommandError) -> Bool {
        var stuck: [Entry] = []
        for entry in entries.reversed() {
            do {
                Output.line(try Self.takeOut(entry))
            } catch {
                Output.note("\(entry.path.printable) is left alone, because \(error). Take this out by hand:")
                Output.note(
                    entry.text.split(whereSeparator: \.isNewline).map(\.printable).joined(separator: "\n"))
                stuck.insert(entry, at: 0)
            }
        }
        do {
            try save(stuck)
        } catch {
            throw .failed("\(error).")
        }
        return stuck.isEmpty
    }

    /// Returns what came of it.
    private static func takeOut(_ entry: Entry) throws(SetupError) -> String {
        let file = ConfigurationFile(path: entry.path)
        let name = entry.path.printable
        guard file.exists else { return "\(name) is gone already." }
        guard let bytes = try removing(entry, from: file.read().bytes) else {
            return "Kept \(name): what was added to it has been edited or removed since."
        }
        guard entry.seed.map(Array.init) != bytes else {
            try file.remove(with: entry.folders)
            return "Removed \(name)."
        }
        try file.write(bytes)
        return "Took an addition out of \(name)."
    }

    /// Nil if what was added is not there any more.
    private static func removing(_ entry: Entry, from bytes: [UInt8]) throws(SetupError) -> [UInt8]? {
        guard var range = bytes.firstRange(of: entry.text.utf8), !isSectionShared(at: range, in: bytes) else {
            var text = EditedText(bytes)
            return try text.remove(entry.text) ? text.bytes : nil
        }
        // A last line was given its ending. It needs that if the owner has added more lines.
        if entry.isAtEnd, range.upperBound < bytes.count {
            range = bytes[range].drop(while: "\r\n".utf8.contains).indices
        }
        return Array(bytes[..<range.lowerBound]) + Array(entry.replaced.utf8) + bytes[range.upperBound...]
    }

    /// Whether the range starts a section of an INI file, in which more lines follow it.
    private static func isSectionShared(at range: Range<Int>, in bytes: [UInt8]) -> Bool {
        let inside = ConfigurationText(bytes: Array(bytes[range])).statements()
        let after = ConfigurationText(bytes: Array(bytes[range.upperBound...])).statements()
        return inside.first?.hasPrefix("[") == true && after.first?.hasPrefix("[") == false
    }

    private mutating func save(_ new: [Entry]) throws(SetupError) {
        do {
            if !new.isEmpty {
                try file.write(Array((try? JSONEncoder().encode(new)) ?? Data()))
            } else if file.exists {
                try file.remove(with: Array(Files.ancestors(of: file.path).dropFirst().prefix(1)))
            }
        } catch {
            throw SetupError("the record for --undo is in \(file.path.printable), and \(error)")
        }
        entries = new
    }
}
