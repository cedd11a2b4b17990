import OrientationCore
import Testing
import UprightFixtures
import UprightSettings

private func load(_ text: String, running: Settings = Settings()) throws -> (
    settings: Settings, problems: [String]
) {
    let file = try TemporaryFile(text.utf8)
    let loaded = try SettingsFile(path: file.path, running: running)
    return (loaded.settings, loaded.problems.map { String($0.dropFirst(file.path.count)) })
}

@Test func everyKeyHasItsEffect() throws {
    let (settings, problems) = try load(
        """
        [Accelerometer]
        Sensor=mxc4005@i2c-0015
        ForcePolling=yes
        MountMatrix=0, 1, 0; -1, 0, 0; 0, 0, 1
        TiltSign=-1
        Sensitivity=steady
        [Light]
        Sensor=off
        ForcePolling=yes
        Smoothing=strong
        [Proximity]
        Sensor=prox
        Threshold=250
        [Compass]
        Sensor=none
        ForcePolling=yes
        [Rotation]
        PanelShape=portrait
        DefaultOrientations=portrait landscape
        AllowOverridingDefaults=no
        [Authorization]
        RequirePolkit=no
        """)
    #expect(problems == [])
    #expect(
        SensorKind.proxied.map { settings[$0].choice } == [
            .named("mxc4005@i2c-0015"), .off, .named("prox"), .off,
        ])
    #expect(SensorKind.proxied.map { settings[$0].forcesPolling } == [true, true, false, true])
    #expect(settings.mountMatrix?.description == "0, 1, 0; -1, 0, 0; 0, 0, 1")
    #expect(settings.tiltSign == .negative)
    #expect(settings.sensitivity == .steady)
    #expect(settings.lightSmoothing == .strong)
    #expect(settings.proximityThreshold == 250)
    #expect(settings.panel == .portrait)
    #expect(settings.defaultOrientations.mask(on: .portrait) == [.portrait, .landscape])
    #expect(!settings.allowsOverridingDefaults && !settings.requiresPolkit)
}

@Test(arguments: [
    "\u{FEFF}[Accelerometer]\r\nForcePolling=yes\r\n", " [ accelerometer ] \n\tforce_polling = TRUE ",
    "[ACCELEROMETER] # mine\nforce-polling=\"on\" ; why not", "[Accelerometer]\nForcePolling='1'#",
    "; note \\\n[Accelerometer]\nForcePolling=\\\n  “Yes”",
    "[Accelerometer]\nForcePolling=no\nForcePolling=y",
])
func aFileAsPeopleTypeItWorks(text: String) throws {
    let (settings, problems) = try load(text)
    #expect(problems == [])
    #expect(settings[.accelerometer].forcesPolling)
}

@Test(arguments: [
    "0,1,0;-1,0,0;0,0,1", "0, 1, 0 ; -1, 0, 0 ; 0, 0, 1 ; 2 tries", "\"0, 1, 0; -1, 0, 0; 0, 0, 1;\" # mine",
    "0 1 0 ; -1 0 0 ; 0 0 1",
])
func aMatrixKeepsItsSemicolons(value: String) throws {
    let (settings, problems) = try load("[Accelerometer]\nMountMatrix=" + value)
    #expect(problems == [])
    #expect(settings.mountMatrix?.description == "0, 1, 0; -1, 0, 0; 0, 0, 1")
}

@Test func aNumberInACommentIsNotTheValue() throws {
    #expect(try load("[Proximity]\nThreshold=100 ; 200 was too high").settings.proximityThreshold == 100)
}

@Test(arguments: [
    "Portrait, Landscape Left", "portrait landscape_left", "\"portrait\", \"landscape-left\"",
    "landscapeLeft;portrait",
])
func orientationsAreListedInAnyStyle(value: String) throws {
    #expect(
        try load("[Rotation]\nDefaultOrientations=" + value).settings.defaultOrientations.mask(on: .portrait)
            == [
                .portrait, .landscapeLeft,
            ])
}

@Test(arguments: [
    ("[Light]\nSmothing=off", ":2: ignoring the unknown key \"Smothing\". Did you mean Smoothing?"),
    (
        "[Light]\nSmoothing=strnog",
        ":2: ignoring Smoothing: \"strnog\" is not off, normal or strong. Did you mean strong?"
    ),
    ("[Light]\nThreshold=5", ":2: ignoring \"Threshold\": it belongs under [Proximity]."),
    ("[Ligth]\nSmoothing=off", ":1: ignoring the unknown section \"Ligth\". Did you mean [Light]?"),
    ("[Light]\nSmoothing off", ":2: \"Smoothing off\" is neither [Section] nor Key=value."),
    (
        "[Proximity]\nThreshold=1,500",
        ":2: ignoring Threshold: \"1,500\" is not a number above 0, written like 1500 or 2.5."
    ),
])
func aFaultIsNamedAndTheRestApplies(text: String, problem: String) throws {
    let (settings, problems) = try load(text + "\n[Rotation]\nPanelShape=portrait")
    var expected = Settings()
    expected.panel = .portrait
    #expect(problems == [problem])
    #expect(settings == expected)
}

@Test func onReloadABadValueKeepsTheRunningOneAndAMissingKeyDoesNot() throws {
    var running = Settings()
    (running.sensitivity, running.panel) = (.steady, .portrait)
    let settings = try load("[Accelerometer]\nSensitivity=stedy", running: running).settings
    #expect(settings.sensitivity == .steady)
    #expect(settings.panel == nil)
}

@Test func aFilePastTheLimitIsRefused() {
    let error = thrownError(SettingsFile.Unreadable.self) {
        try load(String(repeating: "#\n", count: 40_000))
    }
    #expect(error?.description.hasSuffix("larger than the limit of 65536 bytes") == true)
}

@Test func theSampleShowsEveryKeyWithItsDefault() throws {
    let lines = try Repository.lines(of: "packaging/upright.conf")
    let uncommented = lines.map { $0.hasPrefix("# ") ? "" : String($0.drop { $0 == "#" }) }
    let (settings, problems) = try load(uncommented.joined(separator: "\n"))
    #expect(problems == [])
    #expect(settings == Settings())
    #expect(
        uncommented.filter { $0.contains("=") }.map { String($0.prefix { $0 != "=" }) } == Key.all.map(\.name)
    )
}

@Test(arguments: ["[Rotation\nPanelShape=portrait", "[Rotaton]\nPanelShape=portrait", "junk"])
func onReloadADamagedFileResetsNothing(text: String) throws {
    var running = Settings()
    running.panel = .portrait
    #expect(try load(text, running: running).settings == running)
}

@Test func aLineThatIsContinuedPastTheLimitIsRefused() {
    let error = thrownError(SettingsFile.Unreadable.self) {
        try load(String(repeating: "a\\\n", count: 4000))
    }
    #expect(error?.description.hasSuffix("longer than the limit of 4096 characters") == true)
}
