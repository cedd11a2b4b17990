/// The simple commands of a shell script, each as its words without their quotes. Nothing is expanded.
struct ShellScript {
    private(set) var commands: [[String]] = []
    private var words: [String] = []
    /// Nil between words.
    private var word: String?
    /// The line that ends a here-document which starts on the next line.
    private var documentEnd: String?

    init(_ text: String) {
        var rest = Array(text.unicodeScalars)[...]
        while let scalar = rest.popFirst() {
            switch scalar {
            case "#" where word == nil:
                rest = rest.drop { $0 != "\n" }
            case "\\":
                if let next = rest.popFirst(), next != "\n" { append(next) }
            case "'", "\"":
                word = word ?? ""
                while let next = rest.popFirst(), next != scalar {
                    append(next == "\\" && scalar == "\"" ? rest.popFirst() ?? next : next)
                }
            case " ", "\t", "\r":
                endWord()
            case "\n":
                endCommand()
                skipDocument(in: &rest)
            case ";", "&", "|", "(", ")":
                endCommand()
            default:
                append(scalar)
            }
        }
        endCommand()
    }

    private mutating func append(_ scalar: Unicode.Scalar) {
        word = (word ?? "") + String(scalar)
    }

    private mutating func endWord() {
        guard let word else { return }
        if words.last == "<<" || words.last == "<<-" {
            documentEnd = word
        } else if word.hasPrefix("<<"), !word.hasPrefix("<<<") {
            let name = word.drop(while: "<-".contains)
            if !name.isEmpty { documentEnd = String(name) }
        }
        words.append(word)
        self.word = nil
    }

    private mutating func endCommand() {
        endWord()
        if !words.isEmpty { commands.append(words) }
        words = []
    }

    private mutating func skipDocument(in rest: inout ArraySlice<Unicode.Scalar>) {
        while let end = documentEnd, !rest.isEmpty {
            let line = rest.prefix { $0 != "\n" }
            rest = rest.dropFirst(line.count + 1)
            if line.drop(while: { $0 == "\t" }).elementsEqual(end.unicodeScalars) { documentEnd = nil }
        }
    }
}
