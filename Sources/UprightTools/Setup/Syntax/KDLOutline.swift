/// As much of a KDL file as adding to it needs: its nodes, and where their blocks end.
struct KDLOutline {
    struct Node {
        /// The names that lead to it. One that "/-" comments out has that in its name.
        let path: [String]
        /// Its arguments that are strings.
        var strings: [String] = []
    }

    private(set) var nodes: [Node] = []
    private let text: ConfigurationText
    /// The offset of the "}" of each node that has a block.
    private var ends: [[String]: Int] = [:]

    init(_ text: ConfigurationText) throws(SetupError) {
        self.text = text
        var open: [String] = []
        var node: String?
        var prefix = ""
        var rest = text.body
        while let byte = rest.first {
            let length = try Self.lengthOfStringOrComment(in: rest)
            if let length, byte == UInt8(ascii: "/") {
                rest = rest.dropFirst(length)
                continue
            }
            if byte == UInt8(ascii: "\\") {
                // The node goes on in the next line.
                rest = rest.drop { $0 != ConfigurationText.newline }.dropFirst()
                continue
            }
            let word = length.map { rest.prefix($0) } ?? rest.prefix { !" \t\r\n{};\"/=\\".utf8.contains($0) }
            let value = length == nil ? String(decoding: word, as: UTF8.self) : Self.value(ofString: word)
            if byte == UInt8(ascii: "{") {
                open.append(node ?? "")
            } else if byte == UInt8(ascii: "}") {
                ends[open] = rest.startIndex
                guard open.popLast() != nil else { throw .unparsable("a } closes nothing") }
            } else if node == nil, rest.starts(with: "/-".utf8) {
                prefix = "/-"
                rest = rest.dropFirst()
            } else if node == nil, !word.isEmpty {
                nodes.append(Node(path: open + [prefix + value]))
                node = prefix + value
                prefix = ""
            } else if length != nil {
                nodes[nodes.count - 1].strings.append(value)
            }
            if "{};\n".utf8.contains(byte) { node = nil }
            rest = rest.dropFirst(max(1, word.count))
        }
        guard open.isEmpty else { throw .unparsable("a { is not closed") }
    }

    subscript(path: [String]) -> Node? { nodes.last { $0.path == path } }

    /// Puts lines into a block, and makes what is missing of the blocks around them. niri allows each only once.
    func inserting(_ lines: [String], into path: [String]) -> Insertion {
        guard let name = path.last else { return text.appending(lines) }
        let indentation = "    "
        guard let end = ends[path] else {
            return inserting([name + " {"] + lines.map { indentation + $0 } + ["}"], into: path.dropLast())
        }
        return text.inserting(lines.map { String(repeating: indentation, count: path.count) + $0 }, at: end)
    }

    /// What stands between the quotes. Of the escapes, only that of a quote is undone.
    private static func value(ofString string: ArraySlice<UInt8>) -> String {
        let opened = string.drop { $0 != UInt8(ascii: "\"") }.dropFirst()
        let end = opened.lastIndex(of: UInt8(ascii: "\"")) ?? opened.endIndex
        return String(decoding: opened[..<end], as: UTF8.self).split(
            separator: "\\\"", omittingEmptySubsequences: false
        ).joined(separator: "\"")
    }

    private static func lengthOfStringOrComment(in rest: ArraySlice<UInt8>) throws(SetupError) -> Int? {
        if rest.starts(with: "//".utf8) { return rest.prefix { $0 != ConfigurationText.newline }.count }
        if rest.starts(with: "/*".utf8) { return try lengthOfBlockComment(in: rest) }
        let hashes = rest.dropFirst().prefix { $0 == UInt8(ascii: "#") }
        let isRaw = rest.first == UInt8(ascii: "r")
        let opened = rest.dropFirst(isRaw ? 1 + hashes.count : 0)
        guard opened.first == UInt8(ascii: "\"") else { return nil }
        let closer = [UInt8(ascii: "\"")] + (isRaw ? hashes : [])
        var inside = opened.dropFirst()
        while !inside.starts(with: closer) {
            guard let byte = inside.first else { throw .unparsable("a string is not closed") }
            inside = inside.dropFirst(!isRaw && byte == UInt8(ascii: "\\") ? 2 : 1)
        }
        return inside.startIndex + closer.count - rest.startIndex
    }

    /// Such comments nest.
    private static func lengthOfBlockComment(in rest: ArraySlice<UInt8>) throws(SetupError) -> Int {
        var depth = 0
        var inside = rest
        repeat {
            guard !inside.isEmpty else { throw .unparsable("a /* is not closed") }
            let step = inside.starts(with: "/*".utf8) ? 1 : inside.starts(with: "*/".utf8) ? -1 : 0
            depth += step
            inside = inside.dropFirst(step == 0 ? 1 : 2)
        } while depth > 0
        return inside.startIndex - rest.startIndex
    }
}
