import UprightText

/// Turns lines into settings. A faulty line is reported, and the rest still applies.
package struct SettingsParser {
    package private(set) var settings: Settings
    /// Whether a line was ignored that may have been meant for the hinge.
    private(set) var hasHingeFault: Bool = false

    private enum Place {
        case top
        case section(String)
        /// Its fault has been reported, so its keys are passed over quietly.
        case unknownSection
    }

    private lazy var keys: [Key] = Key.all
    private let running: Settings
    private var place: Place = .top
    private var isDamaged: Bool = false
    private var assigned: Set<String> = []

    /// - Parameters:
    ///   - running: What a key with a bad value keeps.
    ///   - initial: What the lines start from.
    package init(running: Settings = Settings(), initial: Settings = Settings()) {
        (self.running, settings) = (running, initial)
    }

    /// The settings after the last line. A key that a broken line or section may have hidden keeps its value.
    package var outcome: Settings {
        var outcome = settings
        // The hinge's keys start from its calibration, which must not be undone.
        for key in isDamaged ? Key.all : []
        where key.section != "Hinge" && !assigned.contains(key.section + key.name) {
            key.copy(running, &outcome)
        }
        return outcome
    }

    /// Takes the next line, and returns what is wrong with it.
    package mutating func take(_ text: String) -> String? {
        switch Line(text) {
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
        let words = ["Hinge"] + keys.filter { $0.section == "Hinge" && $0.name != "Sensor" }.map(\.name)
        let meant = Spelling.suggestion(for: name, among: keys.flatMap { [$0.section, $0.name] })
        if words.contains(meant ?? "") || name.folded.hasPrefix("hinge") { hasHingeFault = true }
    }

    private mutating func enter(_ name: String) -> String? {
        if let key = keys.first(where: { $0.section.folded == name.folded }) {
            place = .section(key.section)
            return nil
        }
        (place, isDamaged) = (.unknownSection, true)
        noteIgnored(name)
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
        let isFirst = assigned.insert(key.section + key.name).inserted
        do {
            let asksForDefault = ["", "auto", "automatic", "default"].contains(value.lowercased())
            if asksForDefault { key.copy(Settings(), &settings) } else { try key.assign(value, &settings) }
            return nil
        } catch {
            if isFirst { key.copy(running, &settings) }
            if key.section == "Hinge" { hasHingeFault = true }
            return "ignoring \(key.name): \(error.cause)"
        }
    }

    private mutating func describeUnknown(_ name: String, in section: String?) -> String {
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
