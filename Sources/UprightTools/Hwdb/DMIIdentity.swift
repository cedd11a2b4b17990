/// The machine's model, from the DMI modalias: "dmi:bvnLENOVO:...:svnLENOVO:pn20FY:...". It holds no serial number.
struct DMIIdentity: Equatable {
    /// The starts of what firmware says when its maker filled nothing in, in lower case.
    private static let placeholders: [String] = [
        "defaultstring", "tobefilled", "systemmanufacturer", "systemproductname", "notapplicable",
        "notspecified", "type1", "type2", "oem", "o.e.m", "n/a", "none", "unknown", "insyde",
    ]

    /// Empty on a machine without DMI, as are most with a device tree.
    let modalias: String

    /// "LENOVO 20FY", or nil if the firmware names neither.
    var name: String? {
        let words = ["svn", "pn"].compactMap(field).filter { !$0.isEmpty }
        return words.isEmpty ? nil : words.joined(separator: " ")
    }

    /// The end of a match line that tells this model from others.
    var pattern: String {
        guard !modalias.isEmpty else { return "*" }
        var codes = ["svn", "pn"]
        // Cheap tablets share their placeholders, and differ in the board or only in the firmware's date.
        if codes.contains(where: isPlaceholder) {
            codes += isPlaceholder("rn") ? ["rvn", "rn", "bd"] : ["rvn", "rn"]
        }
        var pattern = "dmi:"
        for field in fields {
            if codes.contains(where: field.hasPrefix) {
                pattern += (pattern.hasSuffix("*") ? ":" : "") + HwdbPattern.literal(field) + ":"
            } else if !pattern.hasSuffix("*") {
                pattern += "*"
            }
        }
        return pattern.hasSuffix("*") ? pattern : pattern + "*"
    }

    private var fields: [String] { modalias.split(separator: ":").dropFirst().map(String.init) }

    private func field(_ code: String) -> String? {
        fields.first { $0.hasPrefix(code) }.map { String($0.dropFirst(code.count)) }
    }

    private func isPlaceholder(_ code: String) -> Bool {
        let value = field(code)?.lowercased() ?? ""
        return value.isEmpty || Self.placeholders.contains(where: value.hasPrefix)
    }
}
