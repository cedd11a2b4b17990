import OrientationCore
import UprightText

/// Why a value cannot be used, as the end of a sentence.
struct BadValue: Error {
    let cause: String
}

extension StringProtocol {
    /// The form in which words are compared: letter case, spaces, dashes and underscores do not count.
    var folded: String {
        lowercased().filter { !$0.isWhitespace && $0 != "-" && $0 != "_" }
    }
}

/// Readers for the kinds of value that keys take.
enum ValueSyntax {
    static func word<Meaning>(
        _ text: String, among words: [(String, Meaning)], synonyms: KeyValuePairs<String, String> = [:]
    ) throws(BadValue) -> Meaning {
        if let match = words.first(where: { $0.0.folded == text.folded }) { return match.1 }
        let valid = words.map(\.0)
        let nearest = Spelling.correction(for: text, among: valid, synonyms: synonyms)
        throw BadValue(cause: "\(text.quoted) is not \(valid.alternatives). Did you mean \(nearest)?")
    }

    static func enumeration<Case: CaseIterable & RawRepresentable<String>>(_ text: String) throws(BadValue)
        -> Case
    {
        try word(text, among: Case.allCases.map { ($0.rawValue, $0) })
    }

    static func flag(_ text: String) throws(BadValue) -> Bool {
        if let flag = synonym(text) { return flag }
        return try word(text, among: [("yes", true), ("no", false)])
    }

    static func choice(_ text: String) -> Settings.Choice {
        if text.folded == "none" || synonym(text) == false { return .off }
        return synonym(text) == true ? .automatic : .named(text)
    }

    static func smoothing(_ text: String) throws(BadValue) -> LightSmoothing {
        if let isOn = synonym(text) { return isOn ? .normal : .off }
        return try enumeration(text)
    }

    static func matrix(_ text: String) throws(BadValue) -> MountMatrix {
        do {
            return try MountMatrix(parsing: text)
        } catch {
            throw BadValue(cause: "\(error). Write it like \(MountMatrix.identity).")
        }
    }

    /// All three rows count, unlike a display's.
    static func hingeMatrix(_ text: String) throws(BadValue) -> MountMatrix {
        let matrix = try matrix(text)
        guard abs(matrix.x.cross(matrix.y).dot(matrix.z)) > 1e-6 else {
            throw BadValue(cause: "its third row is zero, or lies in the plane of the others.")
        }
        return matrix
    }

    static func offset(_ text: String) throws(BadValue) -> Vector {
        guard let offset = Vector(parsing: text) else {
            throw BadValue(cause: "\(text.quoted) is not three numbers, written like 0.1, 0, -2.5.")
        }
        return offset
    }

    static func tiltSign(_ text: String) throws(BadValue) -> TiltSign {
        switch text.lowercased() {
        case "1", "+1", "+", "positive": .positive
        case "-1", "-", "negative": .negative
        default: throw BadValue(cause: "\(text.quoted) is not 1, -1 or auto.")
        }
    }

    static func threshold(_ text: String) throws(BadValue) -> Double {
        guard let number = Double(decimal: text), number > 0 else {
            throw BadValue(cause: "\(text.quoted) is not a number above 0, written like 1500 or 2.5.")
        }
        return number
    }

    static func orientations(_ text: String) throws(BadValue) -> OrientationList {
        let words = OrientationList.words
        var list = OrientationList()
        for item in text.split(whereSeparator: { $0 == "," || $0 == ";" }) {
            // "Landscape Left" is one orientation, and "portrait landscape" is two.
            let isOne = words.contains { $0.word.folded == item.folded }
            for name in isOne ? [item] : item.split(whereSeparator: \.isWhitespace) {
                list.formUnion(try word(name.unquoted, among: words, synonyms: OrientationList.synonyms))
            }
        }
        guard !list.isEmpty else { throw BadValue(cause: "it names no orientation.") }
        return list
    }

    private static func synonym(_ text: String) -> Bool? {
        switch text.lowercased() {
        case "yes", "y", "true", "t", "on", "1", "enabled": true
        case "no", "n", "false", "f", "off", "0", "disabled": false
        default: nil
        }
    }
}
