import OrientationCore

extension Check {
    /// Whoever reads the report most likely holds the machine upright, so any other pose hints at a wrong matrix.
    static let pose: Check = Check(name: "pose") { evidence in
        guard evidence.accelerometer != nil else { return [.skipped("no sensor")] }
        guard let pose = evidence.pose else { return [.skipped("no readings")] }
        let message = "the sensor says that the machine is \(pose)"
        if pose == .faceUp, evidence.isPoseConfirmed == true {
            return [.skipped("the machine lies flat: hold it upright, and run this again")]
        }
        guard pose != .upright, evidence.isPoseConfirmed != true else { return [.ok(message)] }
        let cures = evidence.curesForWrongPose
        guard evidence.isPoseConfirmed == false else {
            return [.warning(.notUpright, message, advice: "If that is so, all is well. " + cures)]
        }
        return [.fault(.notUpright, message + ", and it is not", advice: cures)]
    }
}

extension Evidence {
    /// What to do if the machine is not held as the sensor says. The likelier cause comes first.
    fileprivate var curesForWrongPose: String {
        let matrix = "the mount matrix is wrong or missing. Run 'sudo uprightctl calibrate --save'."
        guard let edge = rotation?.deviceEdge(on: status?.panel) else {
            return "If the sensor is wrong, " + matrix
        }
        let wrongMatrix = "If the picture turns the wrong way, " + matrix
        let turnedPanel =
            "If the machine is upright and the picture turns correctly, the panel is mounted turned in its case. "
            + "Then \(howToSet("PanelOrientation=" + edge.rawValue, under: "Rotation"))."
        let isPanelLikelier = status?.panel == .portrait && (edge == .leftUp || edge == .rightUp)
        return isPanelLikelier ? turnedPanel + " " + wrongMatrix : wrongMatrix + " " + turnedPanel
    }

    /// How the sensor says that the machine is held. Nil without a live reading.
    var pose: CasePose? {
        guard let status, let watch, accelerometer?.isSilent(failedReads: watch.failedReads) == false else {
            return nil
        }
        return rotation?.devicePose(on: status.panel, upright: status.panelOrientation)
    }
}
