/// An error reply, or the reason that no reply came.
package struct BusError: Error, Hashable, CustomStringConvertible {
    package struct Name: Hashable, Sendable {
        package let rawValue: String

        package init(_ rawValue: String) {
            self.rawValue = rawValue
        }

        private init(standard name: String) {
            rawValue = "org.freedesktop.DBus.Error." + name
        }

        package static let accessDenied: Name = Name(standard: "AccessDenied")
        package static let disconnected: Name = Name(standard: "Disconnected")
        package static let failed: Name = Name(standard: "Failed")
        package static let invalidArguments: Name = Name(standard: "InvalidArgs")
        package static let limitsExceeded: Name = Name(standard: "LimitsExceeded")
        package static let nameHasNoOwner: Name = Name(standard: "NameHasNoOwner")
        package static let noReply: Name = Name(standard: "NoReply")
        package static let noServer: Name = Name(standard: "NoServer")
        package static let propertyReadOnly: Name = Name(standard: "PropertyReadOnly")
        package static let serviceUnknown: Name = Name(standard: "ServiceUnknown")
        package static let unknownInterface: Name = Name(standard: "UnknownInterface")
        package static let unknownMethod: Name = Name(standard: "UnknownMethod")
        package static let unknownObject: Name = Name(standard: "UnknownObject")
        package static let unknownProperty: Name = Name(standard: "UnknownProperty")
    }

    package let name: Name
    /// The sender's own words: make them printable before showing them.
    package let description: String

    package init(_ name: Name, _ description: String) {
        self.name = name
        self.description = description
    }

    /// Whether nobody owns the name that was called.
    package var meansAbsent: Bool { name == .serviceUnknown || name == .nameHasNoOwner }
}
