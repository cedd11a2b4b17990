/// The members of a D-Bus interface, with their types.
package struct Interface: Sendable {
    package struct Field: Sendable {
        package let name: String
        package let type: String

        package init(_ name: String, _ type: String) {
            self.name = name
            self.type = type
        }
    }

    /// A method, or a signal, which has outputs only.
    package struct Member: Sendable {
        package let name: String
        package let inputs: [Field]
        package let outputs: [Field]
        let inputSignature: String

        package init(_ name: String, inputs: [Field] = [], outputs: [Field] = []) {
            self.name = name
            self.inputs = inputs
            self.outputs = outputs
            inputSignature = inputs.map(\.type).joined()
        }
    }

    package let name: String
    package let methods: [Member]
    package let signals: [Member]
    /// All are read-only.
    package let properties: [Field]

    package init(_ name: String, methods: [Member] = [], signals: [Member] = [], properties: [Field] = []) {
        self.name = name
        self.methods = methods
        self.signals = signals
        self.properties = properties
    }

    /// The `<interface>` element of introspection data.
    package var xml: String {
        func element(_ tag: String, _ member: Member, _ arguments: [String]) -> [String] {
            ["  <\(tag) name=\"\(member.name)\">"] + arguments + ["  </\(tag)>"]
        }
        func arguments(_ fields: [Field], _ direction: String) -> [String] {
            fields.map { "   <arg name=\"\($0.name)\" type=\"\($0.type)\"\(direction)/>" }
        }
        var lines = [" <interface name=\"\(name)\">"]
        for method in methods {
            let inputs = arguments(method.inputs, " direction=\"in\"")
            lines += element("method", method, inputs + arguments(method.outputs, " direction=\"out\""))
        }
        lines += signals.flatMap { element("signal", $0, arguments($0.outputs, "")) }
        lines += properties.map { "  <property name=\"\($0.name)\" type=\"\($0.type)\" access=\"read\"/>" }
        return (lines + [" </interface>\n"]).joined(separator: "\n")
    }
}

/// The interfaces that every object has.
extension Interface {
    static let introspectable: Interface = Interface(
        "org.freedesktop.DBus.Introspectable",
        methods: [Member("Introspect", outputs: [Field("xml_data", "s")])])

    package static let peer: Interface = Interface(
        "org.freedesktop.DBus.Peer",
        methods: [Member("Ping"), Member("GetMachineId", outputs: [Field("machine_uuid", "s")])])

    static let propertyAccess: Interface = {
        let interface = Field("interface_name", "s")
        let property = Field("property_name", "s")
        let changes = [Field("changed_properties", "a{sv}"), Field("invalidated_properties", "as")]
        return Interface(
            "org.freedesktop.DBus.Properties",
            methods: [
                Member("Get", inputs: [interface, property], outputs: [Field("value", "v")]),
                Member("GetAll", inputs: [interface], outputs: [Field("properties", "a{sv}")]),
                Member("Set", inputs: [interface, property, Field("value", "v")]),
            ],
            signals: [Member("PropertiesChanged", outputs: [interface] + changes)])
    }()
}
