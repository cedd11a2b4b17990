/// A file from which added lines are taken out after its owner has edited it.
///
/// White space, line endings and the comment above the lines do not count.
struct EditedText {
    /// Each with its ending.
    private var lines: [ArraySlice<UInt8>]

    init(_ bytes: [UInt8]) {
        lines = []
        var rest = bytes[...]
        while !rest.isEmpty {
            let line = rest.prefix(rest.prefix { $0 != ConfigurationText.newline }.count + 1)
            lines.append(line)
            rest = rest.dropFirst(line.count)
        }
    }

    var bytes: [UInt8] { Array(lines.joined()) }

    /// Returns false if the added lines have been changed or are gone.
    ///
    /// A section or block that was added stays if the owner has put something into it.
    mutating func remove(_ addition: String) throws(SetupError) -> Bool {
        let added = EditedText(Array(addition.utf8)).keys.filter { !$0.isEmpty }
        let openers = added.filter(Self.isOpener)
        let remark = added.first(where: Self.isRemark)
        let settings = added.filter { !Self.isOpener($0) && !Self.isCloser($0) && !Self.isRemark($0) }
        var places: [Int] = []
        for setting in settings {
            guard let place = try place(of: setting, under: openers.last, remark: remark) else {
                return false
            }
            places.append(place)
        }
        guard let first = places.min() else { return false }
        let remarkPlace = keys[..<first].lastIndex { $0 == remark }
        for place in Set(places + (remarkPlace.map { [$0] } ?? [])).sorted(by: >) { lines.remove(at: place) }
        var position = remarkPlace == nil ? first : first - 1
        for opener in openers.reversed() {
            guard let start = removeIfEmpty(opener, above: position) else { break }
            position = start
        }
        return true
    }

    /// Changes the line that reads like another, and keeps its indentation and its ending. Returns whether one did.
    mutating func replace(_ old: String, with new: String) -> Bool {
        guard let place = keys.firstIndex(of: Self.key(of: Array(old.utf8)[...])) else { return false }
        let indentation: [UInt8] = Array(lines[place].prefix(while: Self.isSpace))
        let ending: [UInt8] = lines[place].reversed().prefix(while: Self.isSpace).reversed()
        lines[place] = ArraySlice(indentation + Array(new.utf8) + ending)
        return true
    }

    /// The lines without white space.
    private var keys: [String] { lines.map(Self.key) }

    private func place(of setting: String, under opener: String?, remark: String?) throws(SetupError) -> Int?
    {
        let keys = keys
        let found = keys.indices.filter { index in
            keys[index] == setting && (opener == nil || keys[..<index].last(where: Self.isOpener) == opener)
        }
        guard found.count > 1 else { return found.first }
        let marked = found.filter { index in keys[..<index].last { !$0.isEmpty && $0 != opener } == remark }
        guard marked.count == 1 else { throw SetupError("it has the added line more than once") }
        return marked[0]
    }

    /// Returns where the section or block was, or nil if it stays.
    private mutating func removeIfEmpty(_ opener: String, above position: Int) -> Int? {
        let keys = keys
        guard let start = keys.prefix(position).lastIndex(of: opener) else { return nil }
        let next = keys.indices.dropFirst(start + 1).first { !keys[$0].isEmpty && !keys[$0].hasPrefix("#") }
        if opener.hasPrefix("[") {
            guard next.map({ keys[$0].hasPrefix("[") }) ?? true else { return nil }
        } else {
            guard let next, keys[next] == "}" else { return nil }
            lines.remove(at: next)
        }
        lines.remove(at: start)
        return start
    }

    private static func key(of line: ArraySlice<UInt8>) -> String {
        String(decoding: line.filter { !isSpace($0) }, as: UTF8.self)
    }

    private static func isSpace(_ byte: UInt8) -> Bool { " \t\r\n".utf8.contains(byte) }

    private static func isOpener(_ key: String) -> Bool { key.hasPrefix("[") || key.hasSuffix("{") }

    /// The last two are what opens up an XML root that was empty.
    private static func isCloser(_ key: String) -> Bool { key == "}" || key == ">" || key.hasPrefix("</") }

    private static func isRemark(_ key: String) -> Bool {
        key.holds(ConfigurationText.remark.filter { $0 != " " })
    }
}
