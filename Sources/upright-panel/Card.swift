import UprightCDRM
import UprightLinux

/// A graphics card's node, for reading what the kernel already knows of its connectors.
struct Card {
    private let file: FileDescriptor

    init(named name: String) throws(Errno) {
        file = try FileDescriptor(path: "/dev/dri/" + name)
        // The kernel makes whoever opens a card without a master its master, which would lock a compositor out.
        // So that is given up before anything else. The call fails, and changes nothing, if another is master.
        drmDropMaster(file.rawValue)
    }

    /// The name of the value that an enumerated property has, or nil if the connector lacks the property.
    /// - Parameter connectorName: Such as "eDP-1".
    func choice(of propertyName: String, onConnector connectorName: String) throws(Errno) -> String? {
        guard let resources = drmModeGetResources(file.rawValue) else { throw .current }
        defer { drmModeFreeResources(resources) }
        for index in 0..<Int(resources.pointee.count_connectors) {
            // Unlike drmModeGetConnector, this does not make the driver probe the connector.
            guard
                let connector = drmModeGetConnectorCurrent(file.rawValue, resources.pointee.connectors[index])
            else { continue }
            defer { drmModeFreeConnector(connector) }
            if Self.name(of: connector.pointee) == connectorName {
                return choice(of: propertyName, on: connector.pointee)
            }
        }
        throw .noDevice
    }

    private func choice(of propertyName: String, on connector: drmModeConnector) -> String? {
        for index in 0..<Int(connector.count_props) {
            guard let property = drmModeGetProperty(file.rawValue, connector.props[index]) else { continue }
            defer { drmModeFreeProperty(property) }
            guard Self.text(property.pointee.name) == propertyName else { continue }
            let choices = UnsafeBufferPointer(
                start: property.pointee.enums, count: Int(property.pointee.count_enums))
            return choices.first { $0.value == connector.prop_values[index] }.map { Self.text($0.name) }
        }
        return nil
    }

    private static func name(of connector: drmModeConnector) -> String? {
        drmModeGetConnectorTypeName(connector.connector_type).map {
            "\(String(cString: $0))-\(connector.connector_type_id)"
        }
    }

    /// The text in a C array, which Swift imports as a tuple.
    private static func text(_ characters: some BitwiseCopyable) -> String {
        withUnsafeBytes(of: characters) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
    }
}
