import UprightText

/// Turns lines into settings. A faulty line is reported, and the rest still applies.
package struct SettingsParser {
    /// More faults than this mean that it is some other file.
    static let faultLimit: Int = 20

    package private(set) var settings: Settings
    /// The count of faulty lines so far.
    private(set) var faults: Int = 0
    /// Whether a line was ignored that may have been meant for the hinge.
    private(set) var hasHingeFault: Bool = false
    /// The keys that were given a value, and not left to their defaults, as "Section.Key".
    private(set) var givenKeys: Set<String> = []

    private enum Place {
        case top
        case section(String)
        /// Its fault has been reported, so its keys are passed over quietly.
        case unknownSection
    }

    private lazy var keys: [Key] = Key.all
    private let running: Settings
    private let initial: Settings
    private var place: Place = .top
    private var isDamaged: Bool = false
    private var assigned: Set<String> = []

    /// - Parameters:
    ///   - running: What a key with a bad value keeps.
    ///   - initial: What the lines start from, and what "auto" goes back to.
    package init(running: Settings = Settings(), initial: Settings = Settings()) {
        self.running = running
        self.initial = initial
        settings = initial
    }

    /// The settings after the last line. A key that a broken line or section may have hidden keeps its value.
    package var outcome: Settings {
        var outcome = settings
        // The hinge's keys start from its calibration, which must not be undone.
        for key in isDamaged ? Key.all : []
        where key.section != "Hinge" && !assigned.contains(key.path) {
            key.copy(running, &outcome)
        }
        return outcome
    }

    /// Takes the next line, and returns what is wrong with it.
    package mutating func take(_ text: String) -> String? {
        let problem = apply(Line(text))
        if problem != nil { faults += 1 }
        return problem
    }

    /// Whether the faults are past the limit. Looking for what a word was meant to be is then not worth its time.
    var isHopeless: Bool { faults >= Self.faultLimit }

    private mutating func apply(_ line: Line) -> String? {
        switch line {
        case .blank:
            return nil
        case .section(let name):
            return enter(name)
        case .assignment(let name, let value):
            return assign(value, to: name)
        case .malformed(let text):
            isDamaged = true
            if text.hasPrefix("[") { place = .unknownSection }
            noteIgnored(String(text.drop { !$0.isLetter }.prefix(while: \.isLetter)))
            return "\(text.quoted) is neither [Section] nor Key=value."
        }
    }

    /// - Parameter name: Of the section or the key.
    private mutating func noteIgnored(_ name: String) {
        if case .section("Hinge") = place { hasHingeFault = true }
        if isHopeless { hasHingeFault = true }
        guard !hasHingeFault else { return }
        let words = ["Hinge"] + keys.filter { $0.section == "Hinge" && $0.name != "Sensor" }.map(\.name)
        let meant = Spelling.suggestion(for: name, among: keys.flatMap { [$0.section, $0.name] })
        if words.contains(meant ?? "") || name.folded.hasPrefix("hinge") { hasHingeFault = true }
    }

    private mutating func enter(_ name: String) -> String? {
        if let key = keys.first(where: { $0.section.folded == name.folded }) {
            place = .section(key.section)
            return nil
        }
        place = .unknownSection
        isDamaged = true
        noteIgnored(name)
        guard !isHopeless else { return "ignoring the unknown section \(name.quoted)." }
        let nearest = Spelling.nearest(to: name, among: keys.map(\.section)) ?? ""
        return "ignoring the unknown section \(name.quoted). Did you mean [\(nearest)]?"
    }

    private mutating func assign(_ value: String, to name: String) -> String? {
        let section: String? = if case .section(let name) = place { name } else { nil }
        guard let key = keys.first(where: { $0.section == section && $0.name.folded == name.folded }) else {
            noteIgnored(name)
            if case .unknownSection = place { return nil }
            return describeUnknown(name, in: section)
        }
        let isFirst = assigned.insert(key.path).inserted
        do {
            let asksForDefault = ["", "auto", "automatic", "default"].contains(value.lowercased())
            if asksForDefault {
                key.copy(initial, &settings)
                givenKeys.remove(key.path)
            } else {
                try key.assign(value, &settings)
                givenKeys.insert(key.path)
            }
            return nil
        } catch {
            if isFirst { key.copy(running, &settings) }
            if key.section == "Hinge" { hasHingeFault = true }
            return "ignoring \(key.name): \(error.cause)"
        }
    }

    private mutating func describeUnknown(_ name: String, in section: String?) -> String {
        guard !isHopeless else { return "ignoring the unknown key \(name.quoted)." }
        let homes = keys.filter { $0.name.folded == name.folded }.map { "[\($0.section)]" }
        if !homes.isEmpty { return "ignoring \(name.quoted): it belongs under \(homes.alternatives)." }
        let local = keys.filter { $0.section == section }.map(\.name)
        let nearest =
            Spelling.suggestion(for: name, among: local) ?? Spelling.nearest(
                to: name, among: keys.map(\.name)) ?? ""
        let home = local.contains(nearest) ? nil : keys.first { $0.name == nearest }?.section
        return
            "ignoring the unknown key \(name.quoted). Did you mean \(nearest)\(home.map { " under [\($0)]" } ?? "")?"
    }
}
