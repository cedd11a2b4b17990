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
        let cure = "the mount matrix is wrong or missing. Run 'sudo uprightctl calibrate --save'."
        guard evidence.isPoseConfirmed == false else {
            return [.warning(.notUpright, message, advice: "If it is not, " + cure)]
        }
        var advice = "Most likely " + cure
        if let edge = evidence.rotation?.deviceEdge(on: evidence.status?.panel) {
            advice +=
                " If the machine is upright and the picture already turns correctly, the panel is mounted turned in its case. "
                + "In that case, \(evidence.howToSet("PanelOrientation=" + edge.rawValue, under: "Rotation"))."
        }
        return [.fault(.notUpright, message + ", and it is not", advice: advice)]
    }
}

extension Evidence {
    /// How the sensor says that the machine is held. Nil without a live reading.
    var pose: CasePose? {
        guard let status, let watch, accelerometer?.isSilent(failedReads: watch.failedReads) == false else {
            return nil
        }
        return rotation?.devicePose(on: status.panel, upright: status.panelOrientation)
    }
}
