import OrientationCore
import UprightModel
import UprightText

/// Where a sensor is, and how an accelerometer is mounted.
extension Sensor {
    mutating func readPlacement(from device: DeviceRecord) {
        let location = Self.location(of: device, label: label)
        if location == "display", kind == .accelerometer || evidence.rank == .ordinary {
            evidence.rank = .inDisplay
        }
        guard kind == .accelerometer else {
            // cros-ec gives every kind of sensor an accelerometer's label.
            if location == "base" { evidence.rank = max(evidence.rank, .inBase) }
            return
        }
        self.location = location ?? "display"
        let (matrix, matrixOrigin) = readMatrix(from: device)
        let (sign, signOrigin) = readTiltSign(from: device)
        mounting = SensorReport.Mounting(
            matrix: matrix.withDerivedThirdRow(sign: sign), matrixOrigin: matrixOrigin, tiltSign: sign,
            tiltSignOrigin: signOrigin)
    }

    private static func location(of device: DeviceRecord, label: String?) -> String? {
        let places = ["display": "display", "lid": "display", "base": "base", "camera": "camera"]
        let claims = [
            device.properties["ACCEL_LOCATION"],
            label.flatMap { $0.hasPrefix("accel-") ? String($0.dropFirst(6)) : nil },
            device.attribute("location"),
        ]
        return claims.compactMap { $0.flatMap { places[$0.trimmed.lowercased()] } }.first
    }

    private mutating func readMatrix(from device: DeviceRecord) -> (MountMatrix, SensorReport.Origin) {
        var faults: [String] = []
        func parse(_ name: String, _ text: String?) -> MountMatrix? {
            guard let text, !text.trimmed.isEmpty else { return nil }
            do {
                return try MountMatrix(parsing: text)
            } catch {
                faults.append("ignoring \(name) \(text.quoted): \(error).")
                return nil
            }
        }
        let udev = parse("ACCEL_MOUNT_MATRIX", device.properties["ACCEL_MOUNT_MATRIX"])
        var kernel: MountMatrix?
        for name in ["mount_matrix", "in_accel_mount_matrix", "in_mount_matrix"] where kernel == nil {
            kernel = parse(name, device.attribute(name))
        }
        kernelMatrix = kernel
        if let udev { return (udev, .udev) }
        let remedy = kernel == nil ? " Using the identity matrix." : " Using the kernel's matrix."
        problems += faults.map { $0 + remedy }
        return kernel.map { ($0, .kernel) } ?? (.identity, .default)
    }

    private mutating func readTiltSign(from device: DeviceRecord) -> (TiltSign, SensorReport.Origin) {
        if let text = device.properties["UPRIGHT_TILT_SIGN"] {
            if let sign = Int(text.trimmed).flatMap(TiltSign.init) { return (sign, .udev) }
            problems.append("ignoring UPRIGHT_TILT_SIGN \(text.quoted): it is neither 1 nor -1.")
        }
        return (TiltSign(defaultFor: name), .default)
    }
}
