import OrientationCore
import UprightText

extension SensorReport {
    /// The driver's name for it, and the kernel's.
    var title: String {
        (name + (sysPath.split(separator: "/").last.map { " (\($0))" } ?? "")).printable
    }

    /// Its JSON fields.
    var fields: [String: JSON] {
        [
            "kind": JSON(kind.rawValue), "id": JSON(id), "name": JSON(name),
            "sys_path": JSON(sysPath.isEmpty ? nil : sysPath), "location": JSON(location),
            "role": JSON(usage.rawValue), "role_reason": JSON(usageReason), "tied": JSON(isTied),
            "method": JSON(method.rawValue), "method_reason": JSON(methodReason),
            "matrix": JSON(mounting?.matrix.description),
            "matrix_origin": JSON(mounting?.matrixOrigin.rawValue),
            "overridden_matrix": JSON(mounting?.overriddenMatrix?.description),
            "tilt_sign": JSON(mounting.map { Double($0.tiltSign.rawValue) }),
            "tilt_sign_origin": JSON(mounting?.tiltSignOrigin.rawValue),
            "problems": JSON(problems), "running": JSON(activity.isRunning),
            "sample_age": JSON(activity.sampleAge), "unchanged_for": JSON(activity.unchangedFor),
            "gravity": JSON(activity.gravity), "failed_reads": JSON(Double(activity.failedReads)),
            "last_error": JSON(activity.lastError), "frozen_axis": JSON(activity.frozenAxis),
        ]
    }
}

extension SensorReport.Origin {
    var phrase: String {
        switch self {
        case .configuration: "from the configuration"
        case .udev: "from udev"
        case .kernel: "from the kernel"
        case .default: "the default"
        }
    }
}
