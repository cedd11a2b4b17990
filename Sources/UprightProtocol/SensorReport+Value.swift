import OrientationCore
import UprightDBus

/// One element of the answer to `ListSensors`.
extension SensorReport {
    package init?(_ value: Value) {
        guard let fields = value.asDictionary else { return nil }
        func text(_ key: String) -> String? { fields[key]?.asString }
        guard let kind = text("Kind").flatMap(SensorKind.init), let id = text("Id"),
            let usage = text("Role").flatMap(Usage.init), let method = text("Method").flatMap(Method.init)
        else { return nil }
        self.init(kind: kind, id: id, name: text("Name") ?? "", sysPath: text("SysPath") ?? "")
        self.usage = usage
        self.method = method
        location = text("Location")
        usageReason = text("RoleReason") ?? ""
        methodReason = text("MethodReason") ?? ""
        problems = fields["Problems"]?.asStrings ?? []
        if let matrix = try? text("Matrix").map(MountMatrix.init(parsing:)),
            let matrixOrigin = text("MatrixOrigin").flatMap(Origin.init),
            let sign = text("TiltSign").flatMap(Int.init).flatMap(TiltSign.init),
            let signOrigin = text("TiltSignOrigin").flatMap(Origin.init)
        {
            mounting = Mounting(
                matrix: matrix, matrixOrigin: matrixOrigin, tiltSign: sign, tiltSignOrigin: signOrigin)
            mounting?.overriddenMatrix = try? text("OverriddenMatrix").map(MountMatrix.init(parsing:))
        }
        isTied = fields["Tied"]?.asBool ?? false
        lacksThreshold = fields["LacksThreshold"]?.asBool ?? false
        isHidden = fields["Hidden"]?.asBool ?? false
        activity.isFrozen = fields["Frozen"]?.asBool ?? false
        activity.frozenAxis = text("FrozenAxis")
        activity.isRunning = fields["Running"]?.asBool ?? false
        activity.sampleAge = fields["SampleAge"]?.asDouble
        activity.unchangedFor = fields["UnchangedFor"]?.asDouble
        activity.gravity = fields["Gravity"]?.asDouble
        activity.failedReads = fields["FailedReads"]?.asUInt64 ?? 0
        activity.lastError = text("LastError")
    }

    package var value: Value {
        .dictionary(omittingNil: [
            "Kind": .string(kind.rawValue),
            "Id": .string(id),
            "Name": .string(name),
            "SysPath": .string(sysPath),
            "Location": location.map(Value.string),
            "Role": .string(usage.rawValue),
            "RoleReason": .string(usageReason),
            "Tied": .bool(isTied),
            "Hidden": .bool(isHidden),
            "LacksThreshold": kind == .proximity ? .bool(lacksThreshold) : nil,
            "Method": .string(method.rawValue),
            "MethodReason": .string(methodReason),
            "Matrix": mounting.map { .string($0.matrix.description) },
            "MatrixOrigin": mounting.map { .string($0.matrixOrigin.rawValue) },
            "OverriddenMatrix": mounting?.overriddenMatrix.map { .string($0.description) },
            "TiltSign": mounting.map { .string(String($0.tiltSign.rawValue)) },
            "TiltSignOrigin": mounting.map { .string($0.tiltSignOrigin.rawValue) },
            "Problems": .strings(problems),
            "Running": .bool(activity.isRunning),
            "SampleAge": activity.sampleAge.map(Value.double),
            "UnchangedFor": activity.unchangedFor.map(Value.double),
            "Gravity": activity.gravity.map(Value.double),
            "Frozen": .bool(activity.isFrozen),
            "FrozenAxis": activity.frozenAxis.map(Value.string),
            "FailedReads": .uint64(activity.failedReads),
            "LastError": activity.lastError.map(Value.string),
        ])
    }
}
