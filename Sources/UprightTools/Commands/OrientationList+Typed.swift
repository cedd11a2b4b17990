import OrientationCore
import UprightCommandLine
import UprightText

/// Orientations as they are typed on a command line, in either case.
extension OrientationList {
    /// The words that name exactly one orientation.
    static let singleWords: [String] = words.filter { $0.list.names.count == 1 }.map(\.word)

    /// Reads words such as "landscape,left-up".
    init(typed operands: [String]) throws(CommandError) {
        self.init()
        let valid = Self.words.map(\.word)
        for word in operands.flatMap({ $0.split { $0 == "," || $0.isWhitespace } }) {
            guard let match = Self.words.first(where: { $0.word == word.lowercased() }) else {
                throw .usage(
                    UsageError(wrong: "orientation", String(word), choices: valid, synonyms: Self.synonyms))
            }
            formUnion(match.list)
        }
        guard !isEmpty else { throw .usage(UsageError("name an orientation: \(valid.alternatives).")) }
    }

    static func singleWord(typed word: String) throws(CommandError) -> String {
        switch word.lowercased() {
        case let known where singleWords.contains(known): return known
        case "landscape":
            throw .usage(
                UsageError("landscape is two orientations. Did you mean landscape-left or landscape-right?"))
        case "toggle": throw .usage(UsageError("unexpected \(word.quoted). Did you mean --toggle?"))
        default:
            throw .usage(UsageError(wrong: "orientation", word, choices: singleWords, synonyms: synonyms))
        }
    }
}

extension UsageError {
    /// A word that is none of the choices, with the nearest one however far off it is.
    init(wrong noun: String, _ word: String, choices: [String], synonyms: KeyValuePairs<String, String>) {
        let meant = Spelling.correction(for: word, among: choices, synonyms: synonyms)
        self.init(
            "unknown \(noun) \(word.quoted). Did you mean \(meant)? Choose from \(choices.alternatives).")
    }
}
