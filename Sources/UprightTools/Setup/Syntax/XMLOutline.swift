import UprightText

/// As much of an XML file as adding to it needs: the root's children, and where the root ends.
struct XMLOutline {
    struct Element: Equatable {
        /// In lower case, as are the keys.
        var name: String
        /// Its attributes and the texts of its children, which labwc treats alike. Entities are left as written.
        var settings: [String: String] = [:]
    }

    private(set) var children: [Element] = []
    private let text: ConfigurationText
    private var root: String?
    /// The root's end tag, or the "/>" of a root that is empty.
    private var end: (range: Range<Int>, isTag: Bool)?
    private var open: [String] = []

    init(_ text: ConfigurationText) throws(SetupError) {
        self.text = text
        var position = 0
        while let start = text.bytes[position...].firstIndex(of: UInt8(ascii: "<")) {
            let content = string(position..<start).trimmed
            if open.count == 3, !content.isEmpty {
                children[children.count - 1].settings[open[2].lowercased()] = content
            }
            position = try readMarkup(at: start)
        }
        if let name = open.last { throw .unparsable("<\(name.printable)> is not closed") }
        guard root != nil else { throw .unparsable("it has no root element") }
    }

    /// As the root's last children.
    func appending(_ lines: [String]) -> Insertion? {
        guard let end, let root else { return nil }
        let indented = lines.map { "  " + $0 }
        guard !end.isTag else { return text.inserting(indented, at: end.range.lowerBound) }
        return Insertion(range: end.range, text: ([">"] + indented + ["</\(root)>"]).joined(separator: "\n"))
    }

    static func escaped(_ value: String) -> String {
        let entities: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", "\"": "&quot;"]
        return value.unicodeScalars.map { entities[$0] ?? String($0) }.joined()
    }

    /// Returns the offset after it.
    private mutating func readMarkup(at start: Int) throws(SetupError) -> Int {
        let rest = text.bytes[start...]
        for (opener, closer) in [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>"), ("<!", ">")]
        where rest.starts(with: opener.utf8) {
            guard let close = rest.firstRange(of: closer.utf8) else {
                throw .unparsable("a \(opener) is not closed")
            }
            return close.upperBound
        }
        let (words, close) = try words(ofTagAt: start)
        guard let name = words.first else { throw .unparsable("a tag has no name") }
        if rest.starts(with: "</".utf8) {
            guard open.popLast() == name else { throw .unparsable("</\(name.printable)> closes nothing") }
            if open.isEmpty { end = (start..<close, true) }
            return close
        }
        if open.isEmpty {
            guard root == nil else { throw .unparsable("it has two root elements") }
            root = name
            end = (close - 2..<close, false)
        } else if open.count == 1 {
            let pairs = stride(from: 1, to: words.count - 1, by: 2).map {
                (words[$0].lowercased(), words[$0 + 1])
            }
            children.append(Element(name: name.lowercased(), settings: Dictionary(pairs) { $1 }))
        }
        if text.bytes[close - 2] != UInt8(ascii: "/") { open.append(name) }
        return close
    }

    /// A tag's name, then the key and the value of each attribute, and the offset after the tag.
    private func words(ofTagAt start: Int) throws(SetupError) -> (words: [String], end: Int) {
        var words: [String] = []
        var rest = text.bytes[(start + 1)...]
        while let byte = rest.first, byte != UInt8(ascii: "<") {
            if byte == UInt8(ascii: ">") { return (words, rest.startIndex + 1) }
            if "\"'".utf8.contains(byte) {
                guard let close = rest.dropFirst().firstIndex(of: byte) else { break }
                words.append(string(rest.startIndex + 1..<close))
                rest = rest[(close + 1)...]
            } else {
                let word = rest.prefix { !" \t\r\n=/<>\"'".utf8.contains($0) }
                if !word.isEmpty { words.append(string(word.indices)) }
                rest = rest.dropFirst(max(1, word.count))
            }
        }
        throw .unparsable("a tag is not closed")
    }

    private func string(_ range: Range<Int>) -> String {
        String(decoding: text.bytes[range], as: UTF8.self)
    }
}
