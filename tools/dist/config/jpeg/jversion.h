#define JCOPYRIGHT_SHORT ""
#define JVERSION ""
