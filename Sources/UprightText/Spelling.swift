/// Finds what someone meant to type.
package enum Spelling {
    /// The candidate closest to `word`, however far off it is. Letter case does not count.
    package static func nearest(to word: String, among candidates: some Sequence<String>) -> String? {
        candidates.min { distance(word, $0) < distance(word, $1) }
    }

    /// The candidate that `word` is a slip for or the start of, if there is one.
    package static func suggestion(for word: String, among candidates: [String]) -> String? {
        if let best = nearest(to: word, among: candidates), distance(word, best) <= max(1, best.count / 3) {
            return best
        }
        return candidates.first { word.count >= 3 && $0.lowercased().hasPrefix(word.lowercased()) }
    }

    /// The choice that `word` most likely stands for, however far off it is.
    /// - Parameter synonyms: Words that are not accepted, each with the choice that it means.
    package static func correction(
        for word: String, among choices: [String], synonyms: KeyValuePairs<String, String> = [:]
    ) -> String {
        let known = choices + synonyms.map(\.key)
        let best = suggestion(for: word, among: known) ?? nearest(to: word, among: known) ?? ""
        return synonyms.first { $0.key == best }?.value ?? best
    }

    /// Insertions, deletions, replacements and swaps of neighbours that turn one word into the other.
    private static func distance(_ typed: String, _ candidate: String) -> Int {
        // No valid word is this long, and the table grows with the length.
        let typed = Array(typed.utf8.prefix(64)).map(lowercased)
        let candidate = candidate.utf8.map(lowercased)
        var table = (0...typed.count).map { row in (0...candidate.count).map { column in row + column } }
        for (i, letter) in typed.enumerated() {
            for (j, wanted) in candidate.enumerated() {
                var cost = min(table[i][j + 1], table[i + 1][j]) + 1
                cost = min(cost, table[i][j] + (letter == wanted ? 0 : 1))
                if i > 0, j > 0, letter == candidate[j - 1], typed[i - 1] == wanted {
                    cost = min(cost, table[i - 1][j - 1] + 1)
                }
                table[i + 1][j + 1] = cost
            }
        }
        return table[typed.count][candidate.count]
    }

    private static func lowercased(_ byte: UInt8) -> UInt8 {
        (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains(byte) ? byte + 0x20 : byte
    }
}
