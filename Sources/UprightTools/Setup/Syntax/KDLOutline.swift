/// As much of a KDL file as adding to it needs: its nodes, and where their blocks end.
struct KDLOutline {
    private let text: ConfigurationText
    /// Each node, as the names that lead to it. One that "/-" comments out has that in its name.
    private var paths: Set<[String]> = []
    /// The offset of the "}" of each node that has a block.
    private var ends: [[String]: Int] = [:]

    init(_ text: ConfigurationText) throws(SetupError) {
        self.text = text
        var open: [String] = []
        var node: String?
        var prefix = ""
        var rest = text.bytes[...]
        while let byte = rest.first {
            if let length = try Self.lengthOfStringOrComment(in: rest) {
                rest = rest.dropFirst(length)
                continue
            }
            let word = rest.prefix { !" \t\r\n{};\"/=".utf8.contains($0) }
            if byte == UInt8(ascii: "{") {
                open.append(node ?? "")
            } else if byte == UInt8(ascii: "}") {
                ends[open] = rest.startIndex
                guard open.popLast() != nil else { throw .unparsable("a } closes nothing") }
            } else if node == nil, rest.starts(with: "/-".utf8) {
                prefix = "/-"
                rest = rest.dropFirst()
            } else if node == nil, !word.isEmpty {
                let name = prefix + String(decoding: word, as: UTF8.self)
                paths.insert(open + [name])
                node = name
                prefix = ""
            }
            if "{};\n".utf8.contains(byte) { node = nil }
            rest = rest.dropFirst(max(1, word.count))
        }
        guard open.isEmpty else { throw .unparsable("a { is not closed") }
    }

    func has(_ path: [String]) -> Bool { paths.contains(path) }

    /// Puts lines into a block, and makes what is missing of the blocks around them. niri allows each only once.
    func inserting(_ lines: [String], into path: [String]) -> Insertion {
        guard let name = path.last else { return text.appending(lines) }
        let indentation = "    "
        guard let end = ends[path] else {
            return inserting([name + " {"] + lines.map { indentation + $0 } + ["}"], into: path.dropLast())
        }
        return text.inserting(lines.map { String(repeating: indentation, count: path.count) + $0 }, at: end)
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
