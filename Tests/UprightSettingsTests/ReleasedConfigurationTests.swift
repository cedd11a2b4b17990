import OrientationCore
import Testing
import UprightFixtures
import UprightSettings

/// The release's own sample file, with every key set.
@Test(arguments: ReleasedFile.Encoding.allCases, ReleasedFile.lineEndings)
func aReleasedConfigurationOpensWhole(encoding: ReleasedFile.Encoding, ending: String) throws {
    let copy = try ReleasedFile.copy(of: "upright.conf", in: encoding, ending: ending)
    let file = try withExtendedLifetime(copy) { try SettingsFile(path: copy.path) }
    let settings = file.settings
    let sources = [SensorKind.accelerometer, .light, .proximity, .compass].map { settings[$0] }
    #expect(file.problems == [])
    #expect(sources.map(\.choice) == [.named("KIOX000A"), .named("Lumière"), .off, .off])
    #expect(sources.map(\.forcesPolling) == [true, true, false, true])
    #expect(settings.mountMatrix?.description == "0, 1, 0; -1, 0, 0; 0, 0, -1")
    #expect(settings.tiltSign == .negative)
    #expect(settings.sensitivity == .steady)
    #expect(settings.lightSmoothing == .strong)
    #expect(settings.proximityThreshold == 120.5)
    #expect(settings.panel == .portrait)
    #expect(settings.defaultOrientations.mask(on: .portrait) == [.portrait, .landscapeLeft])
    #expect(!settings.allowsOverridingDefaults)
    #expect(!settings.requiresPolkit)
}
