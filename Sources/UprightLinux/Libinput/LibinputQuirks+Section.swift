extension LibinputQuirks {
    /// A line `Key=value`.
    struct Entry {
        let key: String
        let value: String
    }

    /// A title in brackets, the `Match` lines that a device must meet, and the settings that it then gets.
    struct Section {
        /// libinput's largest file has 12 kB.
        private static let fileLimit: Int = 1 << 20

        var conditions: [Entry] = []
        var settings: [Entry] = []

        /// Returns nil for a file that libinput refuses for its form, which it is strict about.
        ///
        /// libinput also refuses a key that it does not know. That depends on its version, and is not noticed.
        static func all(inFile path: String) -> [Section]? {
            guard let lines = lines(ofFile: path) else { return nil }
            var sections: [Section] = []
            for line in lines {
                if line.hasPrefix("["), line.hasSuffix("]") {
                    sections.append(Section())
                    continue
                }
                guard let entry = entry(from: line), let last = sections.indices.last else { return nil }
                if entry.key.hasPrefix("Match") {
                    guard sections[last].settings.isEmpty else { return nil }
                    sections[last].conditions.append(entry)
                } else {
                    sections[last].settings.append(entry)
                }
            }
            let areWhole = sections.allSatisfy { !$0.conditions.isEmpty && !$0.settings.isEmpty }
            return areWhole && !sections.isEmpty ? sections : nil
        }

        private static func entry(from line: String) -> Entry? {
            let parts = line.split(separator: "=").map(String.init)
            guard parts.count == 2, !line.hasSuffix(" "), !line.hasSuffix("\t") else { return nil }
            let entry = Entry(key: parts[0], value: parts[1])
            guard !entry.key.contains(" "), !["\"", "'"].contains(where: entry.value.hasPrefix) else {
                return nil
            }
            if entry.key.hasPrefix("Model") { return ["0", "1"].contains(entry.value) ? entry : nil }
            return entry.key.hasPrefix("Match") || entry.key.hasPrefix("Attr") ? entry : nil
        }

        /// The lines that are left without comments. `LineReader` would forgive what libinput does not, as CRLF.
        private static func lines(ofFile path: String) -> [String]? {
            guard let file = try? FileDescriptor(path: path, .readWithoutWaiting), let size = file.size,
                size <= fileLimit
            else { return nil }
            var bytes = [UInt8](repeating: 0, count: Int(size))
            guard let count = try? file.read(into: &bytes) else { return nil }
            return bytes.prefix(count).split(separator: UInt8(ascii: "\n")).compactMap { line in
                var kept = line.prefix { $0 != UInt8(ascii: "#") }
                let hasComment = kept.count < line.count
                while hasComment, kept.last == UInt8(ascii: " ") || kept.last == UInt8(ascii: "\t") {
                    kept.removeLast()
                }
                return kept.isEmpty ? nil : String(decoding: kept, as: UTF8.self)
            }
        }
    }
}
