// make-profile srgb|p3|linear-gray > FILE.icc
#include "base/bytes.h"

#include <lcms2.h>

int main(int count, char **words) {
    if (count != 2)
        return 2;
    bool is_gray = strcmp(words[1], "linear-gray") == 0;
    const double srgb_curve[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    cmsToneCurve *curve =
        is_gray ? cmsBuildGamma(NULL, 1) : cmsBuildParametricToneCurve(NULL, 4, srgb_curve);
    cmsHPROFILE profile =
        is_gray ? cmsCreateGrayProfile(cmsD50_xyY(), curve)
        : strcmp(words[1], "p3") == 0
            ? cmsCreateRGBProfile(&(cmsCIExyY){.3127, .329, 1},
                                  &(cmsCIExyYTRIPLE){{.68, .32, 1}, {.265, .69, 1}, {.15, .06, 1}},
                                  (cmsToneCurve *[]){curve, curve, curve})
            : cmsCreate_sRGBProfile();
    cmsMLU *name = cmsMLUalloc(NULL, 1);
    cmsMLUsetASCII(name, "en", "US", words[1]);
    cmsWriteTag(profile, cmsSigProfileDescriptionTag, name);
    char bytes[4096];
    cmsUInt32Number size = sizeof bytes;
    bool ok = cmsSaveProfileToMem(profile, bytes, &size);
    cmsMLUfree(name);
    cmsFreeToneCurve(curve);
    cmsCloseProfile(profile);
    return !ok || fwrite(bytes, load_be32((const uint8_t *)bytes), 1, stdout) != 1;
}
